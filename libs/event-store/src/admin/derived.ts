import { attemptStream } from '@inquest/contracts';
import type { Memory } from '@inquest/rules/memory';
import type { Sql } from '../database';
import type { ListingRow } from '../listing-entity';
import { noteRows } from '../notes';

/** Corrects the tables that are derived from events. Each method returns how many rows it changed. */
export class DerivedTables {
  constructor(private readonly sql: Sql) {}

  putListing(listing: ListingRow): Promise<number> {
    return this.change(
      `INSERT INTO listings SELECT * FROM json_populate_record(NULL::listings, $1)
       ON CONFLICT (kind, id) DO UPDATE
       SET (workspace_id, session_id, actor, title, question, status, created_at, updated_at) =
           (excluded.workspace_id, excluded.session_id, excluded.actor, excluded.title, excluded.question,
            excluded.status, excluded.created_at, excluded.updated_at)
       WHERE listings IS DISTINCT FROM excluded`,
      JSON.stringify(listing),
    );
  }

  async putNotes(scope: string, memory: Memory): Promise<number> {
    const rows = JSON.stringify(noteRows(memory));
    const right = 'SELECT * FROM json_populate_recordset(NULL::notes, $1)';
    const dropped = await this.change(
      `DELETE FROM notes WHERE id IN (SELECT id FROM (SELECT * FROM notes WHERE scope = $2 EXCEPT ${right}) wrong)`,
      rows,
      scope,
    );
    const added = await this.change(
      `INSERT INTO notes ${right} ON CONFLICT DO NOTHING`,
      rows,
    );
    return dropped + added;
  }

  /** A row that is there keeps its turn and its lease. A new one is leased for `lease_ms`, if given. */
  enqueue(entry: object, lease_ms: number | undefined): Promise<number> {
    return this.change(
      `INSERT INTO attempt_queue AS old (attempt_id, budget_id, lane, lane_slots, round, epoch, traceparent, payer, lease_until)
       SELECT attempt_id, budget_id, lane, lane_slots, round, epoch, traceparent, payer_of(budget_id),
              now() + $2::float8 * interval '1 ms'
       FROM json_populate_record(NULL::attempt_queue, $1)
       ON CONFLICT (attempt_id) DO UPDATE
       SET (budget_id, lane, lane_slots, round, epoch) =
           (excluded.budget_id, excluded.lane, excluded.lane_slots, excluded.round, greatest(old.epoch, excluded.epoch))
       WHERE old.epoch < excluded.epoch OR (old.budget_id, old.lane, old.lane_slots, old.round)
             IS DISTINCT FROM (excluded.budget_id, excluded.lane, excluded.lane_slots, excluded.round)`,
      JSON.stringify(entry),
      lease_ms,
    );
  }

  dequeue(attempt_ids: string[]): Promise<number> {
    return this.change(
      'DELETE FROM attempt_queue WHERE attempt_id = ANY($1)',
      attempt_ids,
    );
  }

  /** Needs no lock: a row commits together with its stream's first event. */
  async dropOrphans(): Promise<number> {
    const listings = await this.change(
      `DELETE FROM listings WHERE NOT EXISTS
         (SELECT FROM events WHERE kind = listings.kind AND stream_id = listings.id AND version = 1)`,
    );
    const queued = await this.change(
      `DELETE FROM attempt_queue WHERE NOT EXISTS
         (SELECT FROM events WHERE kind = $1 AND stream_id = attempt_id AND version = 1)`,
      attemptStream.kind,
    );
    return listings + queued;
  }

  private async change(
    statement: string,
    ...values: unknown[]
  ): Promise<number> {
    return (await this.sql.query(`${statement} RETURNING 1`, values)).length;
  }
}
