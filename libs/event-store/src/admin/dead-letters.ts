import type { DeadLetter, DeadLettersQuery, Page } from '@inquest/contracts';
import type { Sql } from '../database';

export async function deadLetters(
  sql: Sql,
  { cursor, limit }: DeadLettersQuery,
): Promise<Page<DeadLetter>> {
  const rows = await sql.query<Omit<DeadLetter, 'dead_at'> & { dead_at: Date }>(
    `SELECT id, receiver, scope, kind, stream_id, type, error, dead_at FROM messages
     WHERE dead_at IS NOT NULL AND ($1::uuid IS NULL OR id > $1) ORDER BY id LIMIT $2`,
    [cursor, limit + 1],
  );
  const items = rows
    .slice(0, limit)
    .map((row) => ({ ...row, dead_at: row.dead_at.toISOString() }));
  return {
    items,
    next_cursor: (rows.length > limit && items.at(-1)?.id) || null,
  };
}

/** Gives one dead letter, or all, a fresh set of tries. Returns how many there were. */
export async function replayDeadLetters(
  sql: Sql,
  id?: string,
): Promise<number> {
  const revived = await sql.query(
    `UPDATE messages SET dead_at = NULL, failures = 0, due_at = now()
     WHERE dead_at IS NOT NULL AND ($1::uuid IS NULL OR id = $1) RETURNING id`,
    [id],
  );
  return revived.length;
}
