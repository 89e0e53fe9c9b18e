import { fileFeatures, type Features } from '@inquest/ranking';
import type { Stats } from 'node:fs';
import { skipOf, type SkipCause } from '../files/skipped';
import { isDenied, type Tree } from '../files/tree';

/** What reading a file gave. It holds for as long as the file has this stamp. */
export interface Indexed {
  path: string;
  stamp: string;
  features?: Features;
  skipped?: SkipCause;
}

/** Changes when a file does, or when another folder takes a folder's place. A folder's ends in a slash. */
export function stampOf(stats: Stats, is_fixed = false): string {
  if (stats.isDirectory()) return `${stats.ino}/`;
  if (is_fixed) return `${stats.size}`;
  return `${stats.ino}:${stats.size}:${stats.ctimeMs}`;
}

export function readForIndex(
  tree: Tree,
  path: string,
  stats: Stats,
): Pick<Indexed, 'features' | 'skipped'> {
  const source = tree.read(path, stats);
  return {
    features: isDenied(source) ? undefined : fileFeatures(path, source.lines),
    skipped: skipOf(path, source)[0]?.cause,
  };
}

export const pathIn = (folder: string, name: string): string =>
  folder === '.' ? name : `${folder}/${name}`;
