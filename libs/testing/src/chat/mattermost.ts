import { Lexer, walkTokens } from 'marked';
import { z } from 'zod';
import {
  PlayedPlatform,
  randomId,
  type Answer,
  type Call,
  type PlatformRequest,
  type Posting,
} from './platform';

const PERSON = 'p'.repeat(26);
const RESPONSE_URL_USES = 5;

const Text = z.string().min(1).max(16_383);

const CommandResponse = z.object({
  text: Text,
  response_type: z.string().default('ephemeral'),
  skip_slack_parsing: z.boolean().default(false),
});

const Post = z.object({
  channel_id: z.string(),
  root_id: z.string().optional(),
  message: Text,
});

/** Whether Markdown holds a link, an image, HTML or, outside code, a mention. */
export function isLiveMarkdown(markdown: string): boolean {
  let isLive = false;
  void walkTokens(Lexer.lex(markdown), ({ type, raw, ...token }) => {
    const isText = type === 'text' && !('tokens' in token);
    isLive ||=
      ['link', 'image', 'html'].includes(type) || (isText && /@\w/.test(raw));
  });
  return isLive;
}

export class PlayedMattermost extends PlayedPlatform {
  private readonly command_token = this.secret(26);
  private readonly webhook_token = this.secret(26);

  get env() {
    return {
      INQUEST_MATTERMOST_TOKENS: `${this.command_token}, ${this.webhook_token}`,
      INQUEST_MATTERMOST_BOT_TOKEN: this.bot_token,
      INQUEST_MATTERMOST_URL: this.url,
    };
  }

  command(command: string, text: string, at: Posting): PlatformRequest {
    const hook = this.openWindow(at, RESPONSE_URL_USES);
    const form = new URLSearchParams({
      token: this.command_token,
      command,
      text,
      channel_id: at.channel_id,
      root_id: at.thread_id ?? '',
      user_id: PERSON,
      response_url: `${at.reply_origin ?? this.url}/hooks/commands/${hook}`,
    });
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    return { headers, body: form.toString() };
  }

  /** An ordinary message, by an outgoing webhook whose trigger word is `@inquest`. */
  say(text: string, { channel_id }: Posting): PlatformRequest {
    const body = JSON.stringify({
      token: this.webhook_token,
      text,
      trigger_word: text.startsWith('@inquest') ? '@inquest' : '',
      channel_id,
      user_id: PERSON,
      post_id: randomId(26),
      file_ids: '',
    });
    return { headers: { 'content-type': 'application/json' }, body };
  }

  protected newChannelId(): string {
    return randomId(26);
  }

  protected answer({ path, authorization, body }: Call): Answer {
    if (path.startsWith('/hooks/commands/')) return this.respond(path, body);
    if (path !== '/api/v4/posts') return { status: 404 };
    if (authorization !== `Bearer ${this.bot_token}`) return { status: 401 };
    const post = Post.safeParse(body).data;
    if (!post) return { status: 400 };
    const { channel_id, root_id, message: text } = post;
    if (!this.channels.has(channel_id)) return { status: 403 };
    // A thread's root cannot itself be a reply.
    if (
      this.posts.some(({ id, thread_id }) => id && id === root_id && thread_id)
    )
      return { status: 400 };
    const id = randomId(26);
    this.posts.push({
      id,
      channel_id,
      thread_id: root_id,
      text,
      is_private: false,
      buttons: [],
      is_live: isLiveMarkdown(text),
    });
    return { status: 201, body: { id } };
  }

  private respond(path: string, body: unknown): Answer {
    const at = this.useWindow(path);
    const response = CommandResponse.safeParse(body).data;
    if (!at || !response) return { status: 400 };
    const { text, response_type, skip_slack_parsing } = response;
    this.posts.push({
      channel_id: at.channel_id,
      thread_id: at.thread_id,
      text,
      is_private: response_type === 'ephemeral',
      buttons: [],
      is_live:
        isLiveMarkdown(text) || (!skip_slack_parsing && /<[!@]/.test(text)),
    });
    return { status: 200 };
  }
}
