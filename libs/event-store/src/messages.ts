import {
  investigationStream,
  runStream,
  type InvestigationCommand,
  type RunCommand,
  type ServiceName,
} from '@inquest/contracts';
import { printable } from '@inquest/text';
import type { Blobs } from './blobs';
import type { Sql } from './database';

/** How long a message may go unhandled before it is published again. The wait grows with each try. */
export const REPUBLISH_AFTER_MS = 3000;
const LONGEST_WAIT_MS = 20_000;
const FIRST_RETRY_MS = 250;
const MAX_FAILURES = 5;

export interface StoredMessage {
  id: string;
  kind: string;
  stream_id: string;
  command: unknown;
  traceparent: string;
}

/** The `messages` table: outbox, inbox, timers and dead letters. Appends add and remove its rows. */
export class Messages {
  constructor(
    private readonly database: Sql,
    private readonly blobs: Blobs,
  ) {}

  /** Undefined once the message has been handled or set aside. */
  async read(id: string): Promise<StoredMessage | undefined> {
    const [row] = await this.database.query<
      StoredMessage & { scope: string; command: string }
    >(
      `SELECT id, kind, stream_id, scope, command::text, traceparent FROM messages WHERE id = $1 AND dead_at IS NULL`,
      [id],
    );
    if (!row) return undefined;
    const { scope, ...message } = row;
    const [command] = await this.blobs.unpack(scope, [row.command]);
    return { ...message, command };
  }

  /** Timers that have come due and messages that went unhandled, each put off until its next try. */
  takeOverdue(
    receiver: ServiceName,
    limit: number,
  ): Promise<{ id: string; tries: number }[]> {
    return this.database.query(
      `UPDATE messages
       SET tries = tries + 1,
           due_at = now() + least(${REPUBLISH_AFTER_MS} * (tries + 1.0), ${LONGEST_WAIT_MS}) * interval '1 ms'
       WHERE id IN (SELECT id FROM messages WHERE receiver = $1 AND dead_at IS NULL AND due_at <= now()
                    ORDER BY due_at LIMIT $2 FOR UPDATE SKIP LOCKED)
       RETURNING id, tries`,
      [receiver, limit],
    );
  }

  /** Keeps the sweeper from messages that are being handled. One that is locked is being removed. */
  async putOff(ids: string[]): Promise<void> {
    await this.database.query(
      `UPDATE messages SET due_at = now() + interval '${REPUBLISH_AFTER_MS} ms'
       WHERE id IN (SELECT id FROM messages WHERE id = ANY($1) FOR UPDATE SKIP LOCKED)`,
      [ids],
    );
  }

  /** Counts a handler's failure. The last one makes a dead letter, and tells its run or investigation. */
  async fail(id: string, error: string): Promise<'will_retry' | 'dead'> {
    const told = [runStream, investigationStream];
    const notice: RunCommand & InvestigationCommand = {
      type: 'RecordDeadLetter',
      message_id: id,
    };
    const [row] = await this.database.query<{ is_dead: boolean }>(
      `WITH failed AS (
         UPDATE messages
         SET failures = failures + 1, error = $2,
             due_at = now() + ${FIRST_RETRY_MS} * 2 ^ failures * interval '1 ms',
             dead_at = CASE WHEN failures + 1 >= ${MAX_FAILURES} THEN now() END
         WHERE id = $1 AND dead_at IS NULL AND hold_scope(scope)
         RETURNING scope, type, traceparent, dead_at IS NOT NULL AS is_dead
       ), noticed AS (
         INSERT INTO messages (id, receiver, kind, stream_id, scope, type, command, traceparent, is_timer, due_at)
         SELECT gen_random_uuid(), receiver, kind, scope, scope, $5, $6, traceparent, false, now()
         FROM failed, unnest($3::text[], $4::text[]) AS told (receiver, kind)
         WHERE is_dead AND type <> $5 AND EXISTS (SELECT FROM events WHERE kind = told.kind AND stream_id = failed.scope)
       )
       SELECT is_dead FROM failed`,
      [
        id,
        printable(error),
        told.map(({ owner }) => owner),
        told.map(({ kind }) => kind),
        notice.type,
        JSON.stringify(notice),
      ],
    );
    return row?.is_dead ? 'dead' : 'will_retry';
  }

  /** Gives the dead letters of one run or investigation a fresh set of tries. */
  async revive(scope: string): Promise<void> {
    await this.database.query(
      `UPDATE messages SET dead_at = NULL, failures = 0, due_at = now() WHERE scope = $1 AND dead_at IS NOT NULL`,
      [scope],
    );
  }
}
