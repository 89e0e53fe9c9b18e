export const AT_ONCE = 32;

export const percentile = (samples: number[], share: number): number =>
  samples.toSorted((a, b) => a - b)[Math.ceil(samples.length * share) - 1] ??
  NaN;

export const median = (samples: number[]): number => percentile(samples, 0.5);

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function runsPerSecond(
  run: () => Promise<unknown>,
  runs: number,
  at_once = AT_ONCE,
): Promise<number> {
  let started = 0;
  const worker = async () => {
    while (started++ < runs) await run();
  };
  return (
    (1000 * runs) /
    (await timed(() => Promise.all(Array.from({ length: at_once }, worker))))
  );
}

export async function medianMs(
  work: () => Promise<unknown>,
  times: number,
): Promise<number> {
  const samples = [];
  while (samples.length < times) samples.push(await timed(work));
  return median(samples);
}

/** The same for inquest and for each peer. */
export async function overheadOf(run: () => Promise<unknown>) {
  await runsPerSecond(run, 300);
  return {
    runs_per_second: await runsPerSecond(run, 600),
    alone_ms: await medianMs(run, 60),
  };
}
