import type { ChatMessage } from '@inquest/contracts';
import type { Request } from 'express';

const MAX_SIGNATURE_AGE_SECONDS = 300;

export type Incoming =
  /** A handshake, or chatter. */
  | { answer: object }
  | {
      /** The same when the platform sends it again. */
      id: string;
      message: ChatMessage;
      /** The answer that shows a line to its author, where the platform has one. */
      acknowledge?: (line: string) => object;
    };

/** All that is particular to what one platform sends. */
export interface Adapter {
  /** Holds the secret or key that requests are checked with. */
  variable: string;
  isGenuine(request: Request): boolean;
  translate(request: Request): Incoming;
}

/** An old signature may be a recording. */
export const isRecent = (seconds: string): boolean =>
  Math.abs(Date.now() / 1000 - Number(seconds)) <= MAX_SIGNATURE_AGE_SECONDS;
