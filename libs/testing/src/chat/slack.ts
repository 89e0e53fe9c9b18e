import { createHmac } from 'node:crypto';
import { z } from 'zod';
import {
  PlayedPlatform,
  randomId,
  secondsAgo,
  type Answer,
  type Call,
  type PlatformRequest,
  type Posting,
} from './platform';

const BOT = 'UBOT';
const PERSON = 'UPERSON';
const RESPONSE_URL_USES = 5;

const Section = z.object({
  type: z.literal('section'),
  text: z.object({
    text: z.string().min(1).max(3000),
    verbatim: z.boolean().default(false),
  }),
});

const Button = z.object({
  type: z.literal('button'),
  action_id: z.string().max(255),
  text: z.object({ type: z.literal('plain_text'), text: z.string().max(75) }),
});

const Actions = z.object({
  type: z.literal('actions'),
  elements: z.array(Button).min(1).max(25),
});

const Message = z.object({
  channel: z.string().default(''),
  thread_ts: z.string().optional(),
  text: z.string(),
  blocks: z.array(z.union([Section, Actions])).max(50),
  response_type: z.string().optional(),
});

const failed = (error: string): Answer => ({
  status: 200,
  body: { ok: false, error },
});

export class PlayedSlack extends PlayedPlatform {
  private readonly signing_secret = this.secret(32);
  private messages = 0;

  get env() {
    return {
      INQUEST_SLACK_SIGNING_SECRET: this.signing_secret,
      INQUEST_SLACK_BOT_TOKEN: this.bot_token,
      INQUEST_SLACK_API_URL: `${this.url}/api/`,
      INQUEST_SLACK_HOOKS_URL: this.url,
    };
  }

  command(command: string, typed: string, at: Posting): PlatformRequest {
    const text = typed
      .replaceAll('&', '&amp;')
      .replaceAll('<', '&lt;')
      .replaceAll('>', '&gt;');
    const said = { command, text, channel_id: at.channel_id, user_id: PERSON };
    return this.signed(new URLSearchParams({ ...said, ...this.ids(at) }), at);
  }

  press(action_id: string, at: Posting): PlatformRequest {
    const payload = JSON.stringify({
      type: 'block_actions',
      actions: [{ type: 'button', action_id }],
      channel: { id: at.channel_id },
      user: { id: PERSON },
      message: { thread_ts: at.thread_id },
      ...this.ids(at),
    });
    return this.signed(new URLSearchParams({ payload }), at);
  }

  /** An ordinary message, in which `@inquest` mentions the bot. `fields` go into its event. */
  say(text: string, at: Posting, fields: object = {}): PlatformRequest {
    const isOnBots = this.posts.some(({ id }) => id && id === at.thread_id);
    const event = {
      type: 'message',
      text: text.replaceAll('@inquest', `<@${BOT}>`),
      channel: at.channel_id,
      user: PERSON,
      ts: this.timestamp(),
      thread_ts: at.thread_id,
      parent_user_id: at.thread_id && (isOnBots ? BOT : PERSON),
      ...fields,
    };
    const authorizations = [{ user_id: BOT, is_bot: true }];
    return this.signed({ type: 'event_callback', authorizations, event });
  }

  signed(fields: object, at?: Posting): PlatformRequest {
    const isForm = fields instanceof URLSearchParams;
    const body = isForm ? fields.toString() : JSON.stringify(fields);
    const time = secondsAgo(at?.age_seconds);
    const hmac = createHmac('sha256', this.signing_secret);
    const headers = {
      'content-type': `application/${isForm ? 'x-www-form-urlencoded' : 'json'}`,
      'x-slack-request-timestamp': time,
      'x-slack-signature': `v0=${hmac.update(`v0:${time}:${body}`).digest('hex')}`,
    };
    return { headers, body };
  }

  protected newChannelId(): string {
    return `C${randomId(10).toUpperCase()}`;
  }

  protected answer({ path, authorization, body }: Call): Answer {
    const message = Message.safeParse(body).data;
    if (!message) return failed('invalid_blocks');
    if (path.startsWith('/commands/')) {
      const at = this.useWindow(path);
      if (!at) return { status: 404, body: 'expired_url' };
      return this.show(message, at, message.response_type !== 'in_channel');
    }
    const method = /^\/api\/chat\.post(Message|Ephemeral)$/.exec(path)?.[1];
    if (!method) return failed('unknown_method');
    if (authorization !== `Bearer ${this.bot_token}`)
      return failed('invalid_auth');
    if (!this.channels.has(message.channel)) return failed('not_in_channel');
    const at = { channel_id: message.channel, thread_id: message.thread_ts };
    return this.show(message, at, method === 'Ephemeral');
  }

  private show(
    message: z.infer<typeof Message>,
    { channel_id, thread_id }: Posting,
    is_private: boolean,
  ): Answer {
    const texts = message.blocks.flatMap((b) => ('text' in b ? [b.text] : []));
    const text = texts.map((each) => each.text).join('\n');
    const id = is_private ? undefined : this.timestamp();
    this.posts.push({
      id,
      channel_id,
      thread_id,
      text,
      is_private,
      buttons: message.blocks
        .flatMap((block) => ('elements' in block ? block.elements : []))
        .map(({ action_id }) => action_id),
      is_live:
        /<[!@#h]/.test(message.text + text) ||
        texts.some((each) => !each.verbatim && /@\w|:\/\//.test(each.text)),
    });
    return { status: 200, body: { ok: true, ts: id } };
  }

  private ids(at: Posting) {
    const token = this.openWindow(at, RESPONSE_URL_USES);
    const response_url = `${at.reply_origin ?? this.url}/commands/T1/${token}`;
    return { trigger_id: randomId(20), response_url };
  }

  private timestamp(): string {
    return `1800000000.${String(++this.messages).padStart(6, '0')}`;
  }
}
