import type { ChatDestination, PostFailure } from '@inquest/contracts';

export type Post = Record<string, unknown>;

export interface JsonRequest {
  url: string;
  headers?: Record<string, string>;
  body: object;
}

/** How one platform is posted to. It only builds requests and reads answers. */
export interface Poster {
  /** The variable that the bot needs and lacks, if any. */
  missing?: string;
  /** A post for one person, in answer to their command. None for an address that is not the platform's. */
  reply(reply_to: string, post: Post): JsonRequest | undefined;
  /** A post by the bot, which works at any time. */
  publish(to: ChatDestination, post: Post): JsonRequest;
  /** From the body of a 2xx: the thread that later parts can go in, or why the post failed after all. */
  read(answer: unknown): { thread_id?: string } | PostFailure;
}
