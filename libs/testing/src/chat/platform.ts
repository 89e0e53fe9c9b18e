import { LOOPBACK } from '@inquest/local-stack';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

/** A message as people would see it in a channel. */
export interface ChannelPost {
  id?: string;
  channel_id: string;
  thread_id?: string;
  text: string;
  is_private: boolean;
  buttons: string[];
  /** Whether the platform would notify someone, or fetch an address. */
  is_live: boolean;
}

/** What a platform sends to the gateway. It can be sent again, or tampered with. */
export interface PlatformRequest {
  headers: Record<string, string>;
  body: string;
}

export interface Posting {
  channel_id: string;
  thread_id?: string;
  /** How long ago it was signed. */
  age_seconds?: number;
  /** Where its response URL points, in place of the platform. */
  reply_origin?: string;
}

export interface Answer {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface Call {
  path: string;
  authorization?: string;
  body: unknown;
}

export const randomId = (characters: number): string =>
  randomBytes(characters).toString('hex').slice(0, characters);

export const secondsAgo = (seconds = 0): string =>
  String(Math.floor(Date.now() / 1000) - seconds);

/** What the played platforms share: a loopback server, its channels and its reply windows. */
export abstract class PlayedPlatform {
  url = '';
  readonly posts: ChannelPost[] = [];
  /** The path of every request that it has had. */
  readonly paths: string[] = [];
  /** Whatever it has given out that must stay hidden. */
  readonly secrets: string[] = [];
  /** An answer from here takes the place of the platform's own. */
  intercept?: (call: Call) => Answer | undefined;
  /** Those that the bot is a member of. */
  readonly channels = new Set<string>();
  protected readonly bot_token = this.secret(40);
  private readonly windows = new Map<string, Posting & { uses: number }>();
  private readonly server = createServer((request, response) => {
    void json(request).then((body) => {
      const { url: path = '', headers } = request;
      const call = { path, authorization: headers.authorization, body };
      this.paths.push(path);
      const answer = this.intercept?.(call) ?? this.answer(call);
      response
        .writeHead(answer.status, answer.headers)
        .end(JSON.stringify(answer.body));
    });
  });

  /** The variables that point inquest at it. */
  abstract get env(): Record<string, string>;
  abstract command(name: string, text: string, at: Posting): PlatformRequest;
  protected abstract newChannelId(): string;
  protected abstract answer(call: Call): Answer;

  async start(): Promise<this> {
    await once(this.server.listen(0, LOOPBACK), 'listening');
    this.url = `http://${LOOPBACK}:${(this.server.address() as AddressInfo).port}`;
    return this;
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  addChannel(): string {
    const id = this.newChannelId();
    this.channels.add(id);
    return id;
  }

  /** As if the time for answering every command so far had run out. */
  closeReplyWindows(): void {
    this.windows.clear();
  }

  protected secret(characters: number): string {
    const secret = randomId(characters);
    this.secrets.push(secret);
    return secret;
  }

  protected openWindow(at: Posting, uses: number): string {
    const token = this.secret(26);
    this.windows.set(token, { ...at, uses });
    return token;
  }

  /** The command that the token at the end of the path belongs to, while it can still be answered. */
  protected useWindow(path: string): Posting | undefined {
    const window = this.windows.get(path.split('/').at(-1) ?? '');
    return window && window.uses-- > 0 ? window : undefined;
  }
}
