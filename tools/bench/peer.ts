// Measures one peer in a process of its own. Its task comes as JSON on stdin.
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { overheadOf } from './load';

type Step = () => Promise<string>;

const task = (await json(process.stdin)) as Record<
  'peers' | 'name' | 'model_url' | 'database_url',
  string
> & { bodies: unknown[] };
const load = (name: string): Promise<unknown> =>
  import(pathToFileURL(join(task.peers, `${name}.mjs`)).href);

const { stepsFor } = (await load('requests')) as {
  stepsFor: (url: string, bodies: unknown[]) => Step[];
};
const { open } = (await load(task.name)) as {
  open: (url: string, steps: Step[]) => Promise<() => Promise<string[]>>;
};
const run = await open(
  task.database_url,
  stepsFor(task.model_url, task.bodies),
);

const figures = await overheadOf(async () => {
  if ((await run()).length !== task.bodies.length)
    throw new Error(`${task.name} skipped a request.`);
});
console.log(JSON.stringify(figures));
process.exit(0);
