import { isAllowed } from '@inquest/rules/delivery';
import type { Environment } from '@inquest/service';
import { z } from 'zod';
import type { Poster } from './poster';
import { BotToken, PlatformUrl } from './setting-schemas';

export const Settings = z.object({
  INQUEST_MATTERMOST_URL: PlatformUrl.optional().describe(
    "Your Mattermost's address.",
  ),
  INQUEST_MATTERMOST_BOT_TOKEN: BotToken.describe(
    "The Mattermost bot's token.",
  ),
});

const Created = z.object({ id: z.string() });

export function mattermost(environment: Environment): Poster {
  const { INQUEST_MATTERMOST_URL: site, INQUEST_MATTERMOST_BOT_TOKEN: token } =
    environment.read(Settings);
  return {
    missing:
      site && token
        ? undefined
        : 'INQUEST_MATTERMOST_URL and INQUEST_MATTERMOST_BOT_TOKEN',
    reply(url, { message: text }) {
      const allowed = site ? [new URL(`${site}/hooks/commands`)] : [];
      if (!isAllowed(new URL(url), allowed)) return undefined;
      // Slack's markup would otherwise become live mentions, even inside code.
      const manner = { response_type: 'ephemeral', skip_slack_parsing: true };
      return { url, body: { text, ...manner } };
    },
    // Only a system admin may post for one person alone, so the bot posts for all.
    publish: ({ channel_id, thread_id }, post) => ({
      url: `${site}/api/v4/posts`,
      headers: { authorization: `Bearer ${token}` },
      body: { ...post, channel_id, root_id: thread_id },
    }),
    read(answer) {
      const created = Created.safeParse(answer);
      return created.success
        ? { thread_id: created.data.id }
        : { error: 'The answer was not a post. Check INQUEST_MATTERMOST_URL.' };
    },
  };
}
