import { counted } from '@inquest/text';
import { parseArgs } from 'node:util';
import { sightsIn } from './sights';
import { simulate } from './simulate';

const MAX_FAILURES_SHOWN = 5;

const { values } = parseArgs({
  options: {
    /** Whole seeds are played, until this many runs are done. */
    runs: { type: 'string', default: '10000' },
    from: { type: 'string', default: '1' },
    /** Replays one seed, and prints its events. */
    seed: { type: 'string' },
  },
});
const [first, wanted] = values.seed
  ? [Number(values.seed), 1]
  : [Number(values.from), Number(values.runs)];

const tally = new Map<string, number>();
const add = (name: string) => tally.set(name, (tally.get(name) ?? 0) + 1);
const started = performance.now();
let [seed, runs, failures] = [first, 0, 0];

for (; runs < wanted; seed++) {
  const { phases, log, breaches } = await simulate(seed);
  runs += phases.length;
  for (const phase of phases) add(`runs ${phase}`);
  for (const sight of sightsIn(log)) add(sight);
  if (values.seed) {
    for (const { stream_id, kind, version, event } of log)
      console.log(
        `${event.at} ${kind} ${stream_id} v${version} ${JSON.stringify(event).slice(0, 240)}`,
      );
  }
  if (breaches.length > 0 && ++failures <= MAX_FAILURES_SHOWN) {
    console.error(
      `Seed ${seed} failed. Replay it with: npm run simulate -- --seed ${seed}\n  ${breaches.join('\n  ')}`,
    );
  }
}

for (const [name, times] of [...tally].sort())
  console.log(`${String(times).padStart(10)}  ${name}`);
console.log(
  `${runs} runs of seeds ${first} to ${seed - 1} in ${Math.round((performance.now() - started) / 1000)} s: ${counted(failures, 'seed')} broke a promise.`,
);
process.exitCode = failures > 0 ? 1 : 0;
