import { generateKeyPairSync, randomInt, sign } from 'node:crypto';
import { z } from 'zod';
import { isLiveMarkdown } from './mattermost';
import {
  PlayedPlatform,
  secondsAgo,
  type Answer,
  type Call,
  type PlatformRequest,
  type Posting,
} from './platform';

const EPHEMERAL = 64;

/** Too large for a double, as real ones are. */
const snowflake = () => `118000${randomInt(1e12, 9e12)}`;
const APPLICATION = snowflake();
const CATEGORY = snowflake();

const Button = z.object({
  type: z.literal(2),
  style: z.int().min(1).max(4),
  custom_id: z.string().max(100),
  label: z.string().max(80),
});

const Row = z.object({
  type: z.literal(1),
  components: z.array(Button).min(1).max(5),
});

const Message = z.object({
  content: z.string().min(1).max(2000),
  allowed_mentions: z.object({ parse: z.array(z.string()) }).optional(),
  flags: z.int().default(0),
  components: z.array(Row).max(5).default([]),
});

export class PlayedDiscord extends PlayedPlatform {
  private readonly keys = generateKeyPairSync('ed25519');

  get env() {
    const der = this.keys.publicKey.export({ format: 'der', type: 'spki' });
    return {
      INQUEST_DISCORD_PUBLIC_KEY: der.subarray(-32).toString('hex'),
      INQUEST_DISCORD_BOT_TOKEN: this.bot_token,
      INQUEST_DISCORD_API_URL: `${this.url}/api/v10`,
    };
  }

  command(name: string, value: string, at: Posting): PlatformRequest {
    const options = value ? [{ type: 3, name: 'text', value }] : undefined;
    return this.interaction(2, { name: name.slice(1), options }, at);
  }

  press(custom_id: string, at: Posting): PlatformRequest {
    return this.interaction(3, { component_type: 2, custom_id }, at);
  }

  signed(fields: object, at?: Posting): PlatformRequest {
    const body = JSON.stringify(fields);
    const time = secondsAgo(at?.age_seconds);
    const signature = sign(
      null,
      Buffer.from(time + body),
      this.keys.privateKey,
    );
    const headers = {
      'content-type': 'application/json',
      'x-signature-timestamp': time,
      'x-signature-ed25519': signature.toString('hex'),
    };
    return { headers, body };
  }

  protected newChannelId(): string {
    return snowflake();
  }

  protected answer({ path, authorization, body }: Call): Answer {
    const message = Message.safeParse(body).data;
    if (!message) return { status: 400, body: { code: 50035 } };
    if (path.startsWith(`/api/v10/webhooks/${APPLICATION}/`)) {
      const at = this.useWindow(path);
      if (!at) return { status: 401, body: { code: 50027 } };
      const is_private = (message.flags & EPHEMERAL) !== 0;
      return this.show(message, at.thread_id ?? at.channel_id, is_private);
    }
    const channel_id = /^\/api\/v10\/channels\/(\d+)\/messages$/.exec(
      path,
    )?.[1];
    if (!channel_id) return { status: 404 };
    if (authorization !== `Bot ${this.bot_token}`) return { status: 401 };
    if (!this.channels.has(channel_id))
      return { status: 403, body: { code: 50001 } };
    return this.show(message, channel_id, false);
  }

  private interaction(type: number, data: object, at: Posting) {
    const channel = at.thread_id
      ? { type: 11, id: at.thread_id, parent_id: at.channel_id }
      : { type: 0, id: at.channel_id, parent_id: CATEGORY };
    const token = this.openWindow(at, Infinity);
    const member = { user: { id: snowflake() } };
    const ids = { id: snowflake(), application_id: APPLICATION };
    return this.signed({ ...ids, type, token, channel, member, data }, at);
  }

  private show(
    { content, components, allowed_mentions }: z.infer<typeof Message>,
    channel_id: string,
    is_private: boolean,
  ): Answer {
    const mayPing = allowed_mentions?.parse.length !== 0;
    this.posts.push({
      channel_id,
      text: content,
      is_private,
      buttons: components.flatMap((row) =>
        row.components.map(({ custom_id }) => custom_id),
      ),
      is_live: isLiveMarkdown(content) || (mayPing && content.includes('@')),
    });
    return { status: 200, body: { id: snowflake() } };
  }
}
