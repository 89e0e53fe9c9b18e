import type pg from 'pg';

/** The name to prepare a statement under, if it may be prepared. */
export type StatementNames = (sql: string) => string | undefined;

/** A plan made while a queue table was empty would go on scanning it once it is not. */
const LASTING_PLANS = 'SET enable_seqscan = off; SET jit = off';

/**
 * Planning an append costs more than running it, so statements are prepared. Not behind a pooler
 * such as PgBouncer, which lends any server connection to each transaction, and gives itself away
 * by announcing a process id of its own.
 */
export async function prepareStatements(
  pool: pg.Pool,
): Promise<StatementNames> {
  const client = await pool.connect();
  try {
    const { rows } = await client.query<{ pid: number }>(
      'SELECT pg_backend_pid() AS pid',
    );
    if (rows[0]?.pid !== (client as { processID?: number }).processID)
      return () => undefined;
    await client.query(LASTING_PLANS);
  } finally {
    client.release();
  }
  pool.options.onConnect = (later) => later.query(LASTING_PLANS);
  const names = new Map<string, string>();
  return (sql) => {
    if (!names.has(sql)) names.set(sql, `s${names.size}`);
    return names.get(sql);
  };
}
