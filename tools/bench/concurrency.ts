import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, runsPerSecond, timed } from './load';
import { withRig } from './rig';

const REQUESTS_OF_A_LEAF = 4;

/** 200 `leaf` runs arriving over 20 s at a model that takes 5 s, with a slot for each. */
export function benchArrivals() {
  const [runs, over_ms, latency_ms] = [200, 20_000, 5000];
  return withRig(
    { latency_ms, env: { INQUEST_MAX_AGENTS: `${runs}` } },
    async ({ leaf }) => {
      await leaf();
      const arrive = (_: unknown, index: number) =>
        sleep((index * over_ms) / runs).then(() => timed(leaf));
      const p95_ms = percentile(
        await Promise.all(Array.from({ length: runs }, arrive)),
        0.95,
      );
      return {
        p95_ms,
        over_critical_path: p95_ms / (REQUESTS_OF_A_LEAF * latency_ms),
      };
    },
  );
}

/** Four slots an executor and a model that takes 400 ms, so that slots are the limit. */
export function benchExecutors() {
  const options = {
    split: true,
    replicas: 2,
    latency_ms: 400,
    env: { INQUEST_MAX_AGENTS: '4' },
  };
  return withRig(options, async ({ leaf, stack }) => {
    await runsPerSecond(leaf, 32);
    const two = await runsPerSecond(leaf, 96);
    await stack.process('executor', 1).stop();
    const one = await runsPerSecond(leaf, 96);
    return { runs_per_second: { one, two }, two_over_one: two / one };
  });
}
