import {
  CHECKOUT,
  createDatabase,
  eventually,
  type TestStack,
} from '@inquest/testing';
import assert from 'node:assert';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import pg from 'pg';
import { median, runsPerSecond, timed } from './load';
import { memoryMb } from './process';
import { withRig, type Rig } from './rig';

const SAMPLES = 200;
const CHECKPOINTS = 10;
const GROWTH = 10;
const WARM_UP_RUNS = 200;

/** Memory over many real runs, and then what ten times as many stored runs do to the common requests. */
export async function benchGrowth(runs = 10_000) {
  const resident_mb: number[] = [];
  const live_heap_mb: number[] = [];
  const probe = pathToFileURL(join(CHECKOUT, 'tools/bench/live-heap.mjs'));
  const env = { NODE_OPTIONS: `--import=${probe.href}` };
  const small = await withRig({ env }, async ({ leaf, stack }) => {
    while (resident_mb.length < CHECKPOINTS) {
      await runsPerSecond(leaf, runs / CHECKPOINTS);
      resident_mb.push(memoryMb(stack.process('gateway').pid, 'VmRSS'));
      live_heap_mb.push(await liveHeapMb(stack, live_heap_mb.length));
    }
    return stack.database_url;
  });
  const large = await createDatabase(small);
  for (let copy = 1; copy < GROWTH; copy++)
    await query(large, copyOfRuns(copy));

  const on = (url: string) => ({ env: { INQUEST_DATABASE_URL: url } });
  const [before, after] = await withRig(on(small), (first) =>
    withRig(on(large), async (second) => {
      const sides = [
        await sampler(first, small),
        await sampler(second, large),
      ] as const;
      // In turns, so that both see the same machine.
      for (let taken = 0; taken < SAMPLES; taken++)
        for (const { sample } of sides) await sample();
      return [sides[0].medians(), sides[1].medians()] as const;
    }),
  );
  const slower = {
    start: after.start_ms / before.start_ms,
    show: after.show_ms / before.show_ms,
    list: after.list_ms / before.list_ms,
  };
  return { resident_mb, live_heap_mb, before, after, slower };
}

function liveHeapMb(stack: TestStack, earlier: number): Promise<number> {
  stack.process('gateway').signal('SIGUSR2');
  return eventually(() => {
    const bytes = stack.logs().match(/(?<=^live heap: )\d+/gm)?.[earlier];
    assert(bytes);
    return Number(bytes) / 1e6;
  });
}

async function sampler({ stack: { client }, body, leaf }: Rig, url: string) {
  await query(url, 'VACUUM ANALYZE');
  await query(url, 'CHECKPOINT');
  // Each is a run that no service has in its cache.
  const unseen = await query<{ id: string; stored_runs: string }>(
    url,
    `SELECT id, count(*) OVER () AS stored_runs FROM listings WHERE kind = 'run' ORDER BY random() LIMIT ${SAMPLES}`,
  );
  const stored_runs = Number(unseen[0]?.stored_runs);
  await runsPerSecond(leaf, WARM_UP_RUNS);
  const [starts, shows, lists]: [number[], number[], number[]] = [[], [], []];
  return {
    sample: async () => {
      let id = '';
      shows.push(await timed(() => client.runs.get(unseen.pop()?.id ?? '')));
      lists.push(await timed(() => client.runs.list()));
      starts.push(
        await timed(async () => ({ id } = await client.runs.start(body))),
      );
      await client.runs.wait(id);
    },
    medians: () => ({
      stored_runs,
      start_ms: median(starts),
      show_ms: median(shows),
      list_ms: median(lists),
    }),
  };
}

async function query<Row extends object>(
  url: string,
  sql: string,
): Promise<Row[]> {
  const database = new pg.Client(url);
  await database.connect();
  try {
    return (await database.query<Row>(sql)).rows;
  } finally {
    await database.end();
  }
}

/** Stores every real run once more under another id, which is far quicker than running it. */
function copyOfRuns(copy: number): string {
  const renamed = (column: string) =>
    `regexp_replace(${column}, '-(.{8})-', '-\\1${copy}-')`;
  const isReal = (column: string) =>
    `${column} ~ '^(run|session/session)-.{8}-'`;
  return `
    INSERT INTO events (kind, stream_id, version, scope, type, schema_version, data, at, actor, traceparent)
    SELECT kind, ${renamed('stream_id')}, version, ${renamed('scope')}, type, schema_version, data, at, actor, traceparent
    FROM events WHERE ${isReal('scope')};
    INSERT INTO blobs SELECT ${renamed('scope')}, digest, content FROM blobs WHERE ${isReal('scope')};
    INSERT INTO idempotency_keys SELECT key || ${copy}, fingerprint, ${renamed('scope')} FROM idempotency_keys WHERE ${isReal('scope')};
    INSERT INTO listings (kind, id, workspace_id, session_id, actor, title, status, created_at, updated_at)
    SELECT kind, ${renamed('id')}, workspace_id, ${renamed('session_id')}, actor, title, status, created_at, updated_at
    FROM listings WHERE ${isReal('id')};`;
}
