import { Refused } from '@inquest/contracts';
import { LRUCache } from 'lru-cache';
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { Git } from '../git/git';
import type { Skip } from './skipped';
import { attempt, isDenied, type Tree } from './tree';

/** Up to here, walking the folders before each search is quick. */
const REMEMBER_ABOVE_FOLDERS = 300;
const FOLDERS_PER_SLICE = 50;

const remembered = new LRUCache<string, Skip[]>({ max: 8, ttl: 60_000 });

/** Where the tree holds less than it seems to: links that lead out of it, and what is closed or not checked out. */
export async function gapsIn(tree: Tree): Promise<Skip[]> {
  const known = remembered.get(tree.root);
  if (known) return known;
  const gaps = await leftOutBySparseCheckout(tree);
  const folders = ['.'];
  for (const [count, folder] of folders.entries()) {
    const entries = attempt(() =>
      readdirSync(join(tree.root, folder), { withFileTypes: true }),
    );
    if (entries === 'unreadable') gaps.push({ path: folder, cause: entries });
    for (const entry of isDenied(entries) ? [] : entries) {
      if (entry.name === '.gitmodules')
        gaps.push(...emptySubmodules(tree, folder));
      if (entry.isFile()) continue;
      const path = posix.join(folder, entry.name);
      const stats = tree.stat(path);
      if (stats === 'symlink' && !leadsInside(tree, path))
        gaps.push({ path, cause: stats });
      if (!isDenied(stats) && stats.isDirectory()) folders.push(path);
    }
    if (count % FOLDERS_PER_SLICE === 0) await setImmediate();
  }
  if (folders.length > REMEMBER_ABOVE_FOLDERS) remembered.set(tree.root, gaps);
  return gaps;
}

/** Such a link hides nothing: its target is read under its own name. */
function leadsInside(tree: Tree, link: string): boolean {
  const target = attempt(() => {
    const real = realpathSync.native(join(tree.root, link));
    return tree.stat(relative(tree.root, real).replaceAll(sep, '/') || '.');
  });
  return !isDenied(target);
}

function emptySubmodules(tree: Tree, folder: string): Skip[] {
  const text = tree.read(posix.join(folder, '.gitmodules'));
  return (isDenied(text) ? [] : text.lines).flatMap((line) => {
    const [, written] = /^\s*path\s*=\s*"?([^"]*[^"\s])/.exec(line) ?? [];
    const path = written && posix.join(folder, written);
    if (!path || isDenied(tree.stat(path))) return [];
    const names = attempt(() => readdirSync(join(tree.root, path)));
    return names.length === 0 ? { path, cause: 'not_checked_out' } : [];
  });
}

async function leftOutBySparseCheckout(tree: Tree): Promise<Skip[]> {
  const { root, gitFolder } = tree;
  if (!gitFolder || !existsSync(join(gitFolder, 'info/sparse-checkout')))
    return [];
  const listed = await new Git({ folder: root, env: process.env })
    .ask('ls-files', '-t', '-z')
    .catch((error: unknown) => {
      if (!(error instanceof Refused)) throw error;
    });
  if (listed === undefined)
    return [{ path: 'part of a sparse checkout', cause: 'not_checked_out' }];
  const absent: string[] = [];
  for (const [, path = ''] of listed.matchAll(/(?:^|\0)S ([^\0]+)/g)) {
    if (path.startsWith(`${absent.at(-1)}/`)) continue;
    const top = path
      .split('/')
      .map((_, depth, names) => names.slice(0, depth + 1).join('/'))
      .find((way) => tree.stat(way) === 'missing');
    if (top) absent.push(top);
  }
  return absent.map((path) => ({ path, cause: 'not_checked_out' }));
}
