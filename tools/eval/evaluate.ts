import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FrozenTree } from './freeze';
import { pairsOf } from './pairs';
import type { Problem } from './problems';
import { blindSheet } from './sheet';
import { roundName, summary } from './summary';
import { runTrial, schedule, type Bench, type Trial } from './trial';

export interface Plan {
  problems: Problem[];
  repeats: number;
  tree: FrozenTree;
  out: string;
}

export function requireEmpty(out: string): void {
  if (existsSync(out) && readdirSync(out).length > 0)
    throw new Error(`${out} is not empty. Name a new folder with --out.`);
}

/** One trial at a time, so that none slows another. Each is saved as it ends, because it was paid for. */
export async function evaluate(bench: Bench, plan: Plan): Promise<Trial[]> {
  const slots = schedule(plan.problems, plan.repeats);
  const trials: Trial[] = [];
  for (const { problem, slot } of slots) {
    if (bench.signal?.aborted) break;
    console.error(
      `${trials.length + 1}/${slots.length} ${roundName(slot)}: ${slot.arm}`,
    );
    trials.push(await runTrial(bench, problem, slot));
    save(bench, plan, trials);
  }
  return trials;
}

function save(
  { settings }: Bench,
  { problems, tree, out }: Plan,
  trials: Trial[],
): void {
  const pairs = pairsOf(trials);
  const { sheet, key } = blindSheet(problems, trials);
  const { files, digest } = tree;
  const contents = {
    // The sheet holds the rubrics, so it must stay out of the next frozen tree.
    '.gitignore': '*',
    'results.json': JSON.stringify(
      { tree: { files, digest }, settings, trials, pairs },
      null,
      2,
    ),
    'summary.md': summary(trials, pairs),
    'sheet.md': sheet,
    'key.json': JSON.stringify(key, null, 2),
  };
  mkdirSync(out, { recursive: true });
  for (const [name, text] of Object.entries(contents))
    writeFileSync(join(out, name), `${text}\n`);
}
