import { isAllowed } from '@inquest/rules/delivery';
import type { Environment } from '@inquest/service';
import { z } from 'zod';
import type { Poster } from './poster';
import { BotToken, PlatformUrl } from './setting-schemas';

export const Settings = z.object({
  INQUEST_SLACK_BOT_TOKEN: BotToken.describe("The Slack bot's token."),
  INQUEST_SLACK_API_URL: PlatformUrl.default('https://slack.com/api').describe(
    'Change it for GovSlack.',
  ),
  INQUEST_SLACK_HOOKS_URL: PlatformUrl.default(
    'https://hooks.slack.com',
  ).describe('Change it for GovSlack.'),
});

/** Slack reports most failures with a 200. */
const Answer = z
  .discriminatedUnion('ok', [
    z.object({ ok: z.literal(true), ts: z.string().optional() }),
    z.object({ ok: z.literal(false), error: z.string().regex(/^\w{1,60}$/) }),
  ])
  .catch({ ok: false, error: 'unreadable_answer' });

/** What no later try would mend, and what would. */
const REMEDIES: Record<string, string> = {
  not_in_channel: 'Invite the app to the channel.',
  channel_not_found: "Check the channel's id, and invite the app to it.",
  is_archived: 'Unarchive the channel.',
  invalid_auth: 'Check INQUEST_SLACK_BOT_TOKEN.',
  missing_scope: 'Give the app the scope chat:write.',
};

export function slack(environment: Environment): Poster {
  const {
    INQUEST_SLACK_BOT_TOKEN: token,
    INQUEST_SLACK_API_URL: api,
    INQUEST_SLACK_HOOKS_URL: hooks,
  } = environment.read(Settings);
  return {
    missing: token ? undefined : 'INQUEST_SLACK_BOT_TOKEN',
    reply(url, post) {
      if (!isAllowed(new URL(url), [new URL(hooks)])) return undefined;
      const manner = { response_type: 'ephemeral', replace_original: false };
      return { url, body: { ...post, ...manner } };
    },
    publish: ({ channel_id, thread_id, only_for }, post) => ({
      url: `${api}/chat.${only_for ? 'postEphemeral' : 'postMessage'}`,
      headers: { authorization: `Bearer ${token}` },
      body: {
        ...post,
        channel: channel_id,
        thread_ts: thread_id,
        user: only_for,
      },
    }),
    read(body) {
      const answer = Answer.parse(body);
      if (answer.ok) return { thread_id: answer.ts };
      const remedy = REMEDIES[answer.error];
      return {
        error: `Slack answered ${answer.error}. ${remedy ?? ''}`.trim(),
        is_final: remedy !== undefined,
      };
    },
  };
}
