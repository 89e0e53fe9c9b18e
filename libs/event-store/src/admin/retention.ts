import { exchangeStream } from '@inquest/contracts';
import type { Sql } from '../database';

const ROWS_A_STATEMENT = 10_000;

const olderThan = (column: string, days: number) =>
  `${column} < now() - interval '${days} days'`;

/** By table, the rows that nothing can miss. They go every hour. */
const SPENT = {
  sign_ins: 'expires_at < now()',
  charges: olderThan('at', 2),
  queue_turns: olderThan('served_at', 2),
  payers: `${olderThan('at', 2)} AND NOT EXISTS
    (SELECT FROM listings WHERE kind = 'run' AND id = budget_id AND status IN ('running', 'paused'))`,
};

/** These make a late repeat harmless, so they go only when an administrator prunes. */
const RETAINED = {
  idempotency_keys: olderThan('created_at', 7),
  deletions: `scope LIKE '${exchangeStream.kind}-%' AND ${olderThan('deleted_at', 7)}`,
};

export async function dropSpentRecords(sql: Sql): Promise<void> {
  for (const [table, due] of Object.entries(SPENT)) await drop(sql, table, due);
}

/** Drops all of inquest's own records that are past their retention, and counts them by table. */
export async function expireRecords(
  sql: Sql,
  dry_run = false,
): Promise<Record<string, number>> {
  const counts: Record<string, number> = {};
  for (const [table, due] of Object.entries({ ...SPENT, ...RETAINED }))
    counts[table] = await (dry_run ? count : drop)(sql, table, due);
  return counts;
}

async function count(sql: Sql, table: string, due: string): Promise<number> {
  const [row] = await sql.query<{ count: number }>(
    `SELECT count(*)::int FROM ${table} WHERE ${due}`,
  );
  return row?.count ?? 0;
}

async function drop(sql: Sql, table: string, due: string): Promise<number> {
  const { length } = await sql.query(
    `DELETE FROM ${table} WHERE ctid = ANY(ARRAY(SELECT ctid FROM ${table} WHERE ${due} LIMIT ${ROWS_A_STATEMENT}))
     RETURNING 1`,
  );
  return length < ROWS_A_STATEMENT
    ? length
    : length + (await drop(sql, table, due));
}
