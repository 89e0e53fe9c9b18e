import type { Destination, PostFailure, RunView } from '@inquest/contracts';

export interface Part {
  /** The same on every try, and for no other part. */
  id: string;
  /** The pause, report or reply that it is a part of, and what that is deleted with. */
  notice: { id: string; scope: string };
  /** Counted from 0. Every earlier part has arrived. */
  index: number;
  text: string;
}

/** All that is particular to one type of destination. Order, retries and records are not its job. */
export interface Sender<To extends Destination = Destination> {
  /** Why nothing may go there, if so, in words that repeat no secret. */
  objection(destination: To): string | undefined;
  /** The run's report, or its pause if it has none, as one or more parts. Asked before every post. */
  parts(run: RunView): string[];
  /** One try, which ends at the signal. Gives nothing on success. */
  post(
    destination: To,
    part: Part,
    signal: AbortSignal,
  ): Promise<PostFailure | undefined>;
}
