import pg from 'pg';
import { median, medianMs, runsPerSecond, timed } from './load';
import { memoryMb } from './process';
import { withRig, type Rig } from './rig';

const SAMPLES = 200;
const CHECKPOINTS = 10;
const GROWTH = 10;

/** Memory over many real runs, and then what ten times as many stored runs do to the common requests. */
export function benchGrowth(runs = 10_000) {
  return withRig({}, async (rig) => {
    const resident_mb = [];
    while (resident_mb.length < CHECKPOINTS) {
      await runsPerSecond(rig.leaf, runs / CHECKPOINTS);
      resident_mb.push(memoryMb(rig.stack.process('gateway').pid, 'VmRSS'));
    }
    const database = new pg.Client(rig.stack.database_url);
    await database.connect();
    try {
      const before = await commonRequests(rig, database);
      for (let copy = 1; copy < GROWTH; copy++) await copyRuns(database, copy);
      const after = await commonRequests(rig, database);
      const slower = (name: 'start_ms' | 'show_ms' | 'list_ms') =>
        after[name] / before[name];
      return {
        resident_mb,
        before,
        after,
        slower: {
          start: slower('start_ms'),
          show: slower('show_ms'),
          list: slower('list_ms'),
        },
      };
    } finally {
      await database.end();
    }
  });
}

async function commonRequests(
  { stack: { client }, body }: Rig,
  database: pg.Client,
) {
  await database.query('VACUUM ANALYZE');
  await database.query('CHECKPOINT');
  const { rows } = await database.query<{ id: string; stored_runs: string }>(
    `SELECT id, count(*) OVER () AS stored_runs FROM listings WHERE kind = 'run' ORDER BY random() LIMIT ${SAMPLES}`,
  );
  const stored_runs = Number(rows[0]?.stored_runs);
  const starts = [];
  while (starts.length < SAMPLES) {
    let id = '';
    starts.push(
      await timed(async () => ({ id } = await client.runs.start(body))),
    );
    await client.runs.wait(id);
  }
  return {
    stored_runs,
    start_ms: median(starts),
    // Each is a run that no cache holds.
    show_ms: await medianMs(
      () => client.runs.get(rows.pop()?.id ?? ''),
      SAMPLES,
    ),
    list_ms: await medianMs(() => client.runs.list(), SAMPLES),
  };
}

/** Stores every real run once more under another id, which is far quicker than running it. */
async function copyRuns(database: pg.Client, copy: number): Promise<void> {
  const renamed = (column: string) =>
    `regexp_replace(${column}, '-(.{8})-', '-\\1${copy}-')`;
  const isReal = (column: string) =>
    `${column} ~ '^(run|session/session)-.{8}-'`;
  await database.query(`
    INSERT INTO events (kind, stream_id, version, scope, type, schema_version, data, at, actor, traceparent)
    SELECT kind, ${renamed('stream_id')}, version, ${renamed('scope')}, type, schema_version, data, at, actor, traceparent
    FROM events WHERE ${isReal('scope')};
    INSERT INTO blobs SELECT ${renamed('scope')}, digest, content FROM blobs WHERE ${isReal('scope')};
    INSERT INTO idempotency_keys SELECT key || ${copy}, fingerprint, ${renamed('scope')} FROM idempotency_keys WHERE ${isReal('scope')};
    INSERT INTO listings (kind, id, workspace_id, session_id, actor, title, status, created_at, updated_at)
    SELECT kind, ${renamed('id')}, workspace_id, ${renamed('session_id')}, actor, title, status, created_at, updated_at
    FROM listings WHERE ${isReal('id')};`);
}
