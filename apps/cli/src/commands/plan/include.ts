import { existsSync } from 'node:fs';
import { wrongUsage } from '../../exit';
import { findFiles, type Included } from '../../input/files';
import type { PlanFlags } from './flags';

/** The files of `--include`, which must not be mistaken for the problem. */
export async function findIncluded(
  words: string[],
  { include = [], file }: PlanFlags,
): Promise<Included[]> {
  if (include.length === 0) return [];
  checkUsage(words, include, file);
  return findFiles(include);
}

function checkUsage(words: string[], include: string[], file?: string): void {
  const isPiped = (file ?? (words.join(' ') || '-')) === '-';
  if (isPiped && include.includes('-'))
    throw wrongUsage(
      'The pipe cannot be both the problem and --include. Give the problem as words or with --file.',
    );
  // After `--include *.log`, all files but the first would pass for words of the problem.
  const isQuoted = words.some((word) => /\s/.test(word));
  const stray = isQuoted && words.find((word) => existsSync(word));
  if (stray)
    throw wrongUsage(
      `${stray} stands beside the problem. Give each file its own --include, or include their folder.`,
    );
}
