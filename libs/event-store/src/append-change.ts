import type {
  Dated,
  Idempotency,
  Message,
  StreamType,
  Typed,
} from '@inquest/contracts';
import type { Listing } from '@inquest/rules/decider';

/**
 * A change to a table that is derived from events, made in the same statement as they are.
 * `sql` reads `projected (row json)`, which has the `row` of each append that is made.
 */
export interface Projection {
  sql: string;
  row: object;
}

/** Who caused an event, and in which trace. */
export interface Provenance {
  actor: string;
  traceparent: string;
}

export interface Append {
  stream: StreamType;
  id: string;
  expected_version: number;
  provenance: Provenance;
  events: Dated<Typed>[];
  messages: (Message & { message_id: string; traceparent: string })[];
  /** The message that this append answers. */
  handled_id?: string;
  idempotency?: Idempotency;
  listing?: Listing;
  projection?: Projection;
  withdraw_timers?: boolean;
}
