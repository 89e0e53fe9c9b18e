import { parseArgs } from 'node:util';
import { simulate } from './simulate';

const MAX_FAILURES_SHOWN = 5;

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '10000' },
    from: { type: 'string', default: '1' },
    /** Replays one seed, and prints its events. */
    seed: { type: 'string' },
  },
});
const [first, count] = values.seed
  ? [Number(values.seed), 1]
  : [Number(values.from), Number(values.runs)];

const tally = new Map<string, number>();
const add = (name: string) => tally.set(name, (tally.get(name) ?? 0) + 1);
const started = performance.now();
let failures = 0;

for (let seed = first; seed < first + count; seed++) {
  const { phase, log, breaches } = await simulate(seed);
  add(`runs ${phase}`);
  for (const { stream_id, kind, version, event } of log) {
    add(event.type);
    if (values.seed)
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
  `${count} runs from seed ${first} in ${Math.round((performance.now() - started) / 1000)} s: ${failures} broke a promise.`,
);
process.exitCode = failures > 0 ? 1 : 0;
