import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { benchCompare } from './compare';
import { benchArrivals, benchExecutors } from './concurrency';
import { benchGrowth } from './growth';
import { benchIndex } from './search-index';
import { benchLogs } from './logs';
import { benchOverhead } from './overhead';
import { benchFairness, benchStrain } from './sharing';
import { benchSteps } from './steps';
import { benchWorkspace } from './workspace';

const { values, positionals: asked } = parseArgs({
  allowPositionals: true,
  /** Real files for `index`, in place of generated ones. They are only read. */
  options: { folder: { type: 'string' } },
});

const BENCHMARKS: Record<string, () => Promise<object>> = {
  overhead: benchOverhead,
  arrivals: benchArrivals,
  executors: benchExecutors,
  fairness: benchFairness,
  strain: benchStrain,
  steps: benchSteps,
  logs: benchLogs,
  compare: benchCompare,
  workspace: benchWorkspace,
  index: () => benchIndex(values.folder),
  growth: benchGrowth,
};

const chosen = Object.entries(BENCHMARKS).filter(
  ([name]) => asked.length === 0 || asked.includes(name),
);
if (chosen.length < asked.length) {
  console.error(`The benchmarks are ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

const rounded = (_key: string, value: unknown) =>
  typeof value === 'number' && !Number.isInteger(value)
    ? Number(value.toPrecision(4))
    : value;

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
for (const [name, measure] of chosen)
  console.log(name, JSON.stringify(await measure(), rounded, 2));
process.exit(0);
