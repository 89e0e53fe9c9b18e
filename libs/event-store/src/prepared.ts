import type pg from 'pg';

/** The name to prepare a statement under, if it may be prepared. */
export type StatementNames = (sql: string) => string | undefined;

/** Each statement is planned once. A plan made while a table was empty must not go on scanning it. */
const LASTING_PLANS =
  'SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off';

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
  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, though its type says void
  pool.options.onConnect = (later) => later.query(LASTING_PLANS);
  const names = new Map<string, string>();
  return (sql) => {
    if (!names.has(sql)) names.set(sql, `s${names.size}`);
    return names.get(sql);
  };
}
