import { Refused } from '@inquest/contracts';
import { load } from './load/load';
import type { Reply, Request } from './protocol';
import { ReadOnlyDatabase } from './query/read-only-database';
import { runComparison } from './query/run-comparison';
import { runQuery } from './query/run-query';

const WATCH_EVERY_MS = 20;

/** An ordinary exit would wait for DuckDB's threads. */
const die = () => process.kill(process.pid, 'SIGKILL');

async function work({ job, folder }: Request): Promise<unknown> {
  if (job.type === 'load') return load(folder, job);
  const database = await ReadOnlyDatabase.open(folder);
  return job.type === 'query'
    ? runQuery(database, job)
    : runComparison(database, job);
}

async function answer(request: Request): Promise<Reply> {
  // DuckDB's own limit does not cover what functions allocate.
  setInterval(() => {
    if (process.memoryUsage.rss() > request.max_bytes) die();
  }, WATCH_EVERY_MS);
  try {
    return { result: await work(request) };
  } catch (error) {
    if (error instanceof Refused) return { refusal: error.refusal };
    throw error;
  }
}

process.once('disconnect', die);
process.once('message', (request: Request) => {
  void answer(request).then((reply) => process.send?.(reply, die));
});
