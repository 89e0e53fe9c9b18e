import { parseArgs } from 'node:util';
import { chaos } from './chaos';

const { values } = parseArgs({
  options: {
    runs: { type: 'string', default: '1000' },
    faults: { type: 'string', default: '100' },
    seed: { type: 'string', default: '1' },
  },
});

const tally = (names: string[]) =>
  [...new Set(names)]
    .sort()
    .map(
      (name) =>
        `${String(names.filter((other) => other === name).length).padStart(6)}  ${name}`,
    );

const started = performance.now();
const { faults, phases, requests, abandoned, breaches } = await chaos({
  runs: Number(values.runs),
  faults: Number(values.faults),
  seed: Number(values.seed),
  progress: console.error,
});

console.log([...tally(faults), ...tally(phases), ...breaches].join('\n'));
console.log(
  `${phases.length} runs through ${faults.length} faults in ${Math.round((performance.now() - started) / 1000)} s. ` +
    `The model got ${requests} requests; ${abandoned} were cancelled or lost in flight. ${breaches.length} breaches.`,
);
process.exitCode = breaches.length > 0 ? 1 : 0;
