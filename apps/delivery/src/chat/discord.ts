import { DISCORD_FLAGS } from '@inquest/rules/chat';
import type { Environment } from '@inquest/service';
import { z } from 'zod';
import type { Poster } from './poster';
import { BotToken, PlatformUrl } from './setting-schemas';

export const Settings = z.object({
  INQUEST_DISCORD_BOT_TOKEN: BotToken.describe("The Discord bot's token."),
  INQUEST_DISCORD_API_URL: PlatformUrl.default(
    'https://discord.com/api/v10',
  ).describe("Discord's API."),
});

/** Discord may block a client that does not name itself in this form. */
const CLIENT = { 'user-agent': 'DiscordBot (inquest, 1)' };

export function discord(environment: Environment): Poster {
  const { INQUEST_DISCORD_BOT_TOKEN: token, INQUEST_DISCORD_API_URL: api } =
    environment.read(Settings);
  const flags = DISCORD_FLAGS.suppress_embeds | DISCORD_FLAGS.ephemeral;
  return {
    missing: token ? undefined : 'INQUEST_DISCORD_BOT_TOKEN',
    reply: (application_and_token, post) => ({
      url: `${api}/webhooks/${application_and_token}`,
      headers: CLIENT,
      body: { ...post, flags },
    }),
    // A thread is a channel of its own.
    publish: ({ channel_id, thread_id }, post) => ({
      url: `${api}/channels/${thread_id ?? channel_id}/messages`,
      headers: { ...CLIENT, authorization: `Bot ${token}` },
      body: post,
    }),
    read: () => ({}),
  };
}
