import { MIB, Refused } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import type { Job, Reply, Request, Results } from './protocol';

export interface JobLimits {
  seconds: number;
  mebibytes: number;
}

// Run from source, as in tests, the worker is still the built one.
const WORKER = new URL(
  `${import.meta.url.endsWith('.ts') ? '../../../dist/' : ''}tables-worker.js`,
  import.meta.url,
);

/** With the memory that each may take, this bounds what SQL can cost an executor. */
const MAX_WORKERS = 3;
let workers = 0;
const waiting: (() => void)[] = [];

/** Runs DuckDB in a process of its own, since only killing it stops every query. */
export async function runJob<Given extends Job>(
  folder: string,
  job: Given,
  limits: JobLimits,
  signal?: AbortSignal,
): Promise<Results[Given['type']]> {
  if (workers < MAX_WORKERS) workers++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    const request = { folder, job, max_bytes: limits.mebibytes * MIB };
    const reply = await ask(request, limits, signal);
    if ('refusal' in reply) throw new Refused(reply.refusal);
    return reply.result as Results[Given['type']];
  } finally {
    const next = waiting.shift();
    if (next) next();
    else workers--;
  }
}

async function ask(
  request: Request,
  limits: JobLimits,
  signal?: AbortSignal,
): Promise<Reply> {
  const worker = fork(WORKER, {
    // It needs none of the executor's keys.
    env: { TZ: 'UTC' },
    execArgv: [`--max-old-space-size=${limits.mebibytes}`],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    timeout: limits.seconds * 1000,
    killSignal: 'SIGKILL',
    signal,
  });
  let reply: Reply | undefined;
  let errors = '';
  worker.once('message', (message) => (reply = message as Reply));
  worker.stderr?.on('data', (bytes: Buffer) => (errors += bytes.toString()));
  // A worker that is gone before it reads this is reported below.
  worker.send(request, () => {});
  await once(worker, 'close');
  if (reply) return reply;
  if (!worker.signalCode) throw new Error(`The SQL worker failed: ${errors}`);
  const past = worker.killed
    ? counted(limits.seconds, 'second')
    : `${limits.mebibytes} MiB of memory`;
  const message =
    request.job.type === 'query'
      ? `The query was stopped at its limit of ${past}. Filter or aggregate sooner.`
      : `Reading the files was stopped at its limit of ${past}. Include less.`;
  return { refusal: { code: 'too_large', message } };
}
