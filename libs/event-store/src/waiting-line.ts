import type { InQueue } from '@inquest/rules/access';
import type { Sql } from './database';

/** The whole attempt queue, but only if this budget has attempts there and none of them a slot. */
export const queueAround = (sql: Sql, budget_id: string): Promise<InQueue[]> =>
  sql.query(
    `SELECT budget_id, payer, lease_until IS NOT NULL AS has_slot,
            coalesce(extract(epoch FROM served_at), 0)::float8 AS served_at,
            extract(epoch FROM turn_at)::float8 AS turn_at,
            extract(epoch FROM queued_at)::float8 AS queued_at
     FROM attempt_queue LEFT JOIN queue_turns USING (payer)
     WHERE queued_at <= now() AND (SELECT bool_and(lease_until IS NULL) FROM attempt_queue WHERE budget_id = $1)`,
    [budget_id],
  );
