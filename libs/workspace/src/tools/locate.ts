import { MAX_SOURCE_BYTES, MIB } from '@inquest/contracts';
import { posix } from 'node:path';
import type { Evidence } from '../files/evidence';
import { isDenied, type Denial, type Tree } from '../files/tree';

/** The model's own mistake. Its message is the tool's result. */
export class Misuse extends Error {}

const MAX_PATH_LENGTH = 1024;

const DENIALS: Record<Denial, string> = {
  missing: 'does not exist. Find the right path with deep_list_files.',
  symlink:
    'is a symlink or lies behind one, and symlinks are not followed. If its target is in the workspace, use that path.',
  git: 'is inside .git, which cannot be read. Use the files of the working tree.',
  ignored: 'is ignored by git, so it cannot be read. Use other files.',
  secret:
    'may hold credentials, so it cannot be read. Look at the code that uses it.',
  binary: 'is not UTF-8 text, so it cannot be read. Use other files.',
  folder: 'is a folder. See what it holds with deep_list_files.',
  too_large: `is over ${MAX_SOURCE_BYTES / MIB} MiB, so it cannot be read or searched. Use other files.`,
  unreadable: 'cannot be read: permission denied. Use other files.',
};

/** What the tree gave, or else a Misuse that says why it gave nothing. */
export function granted<T extends object>(path: string, result: T | Denial): T {
  if (isDenied(result)) throw new Misuse(`${path} ${DENIALS[result]}`);
  return result;
}

/** The file, folder or source that a model means. */
export function locate(
  { tree, sources }: Evidence,
  written: string | null | undefined,
): string {
  const path = normalise(tree, written);
  const source = sources.spelledInFull(path);
  // A log is often included because git ignores it.
  return source && isDenied(tree.stat(path)) ? source : path;
}

/** The workspace path that a model means by `./x`, `src\x`, `/x` or an absolute path. */
function normalise(tree: Tree, written: string | null | undefined): string {
  const spelled = (written ?? '').trim().replaceAll('\\', '/');
  if (spelled.length > MAX_PATH_LENGTH)
    throw new Misuse(
      `The path is over ${MAX_PATH_LENGTH} characters. Copy one from deep_list_files.`,
    );
  const outside = new Misuse(
    `${spelled} is outside the workspace. Give a path relative to its root.`,
  );
  const root = tree.root.replaceAll('\\', '/');
  const path = posix.relative(root, posix.resolve(root, spelled)) || '.';
  if (path.split('/')[0] !== '..') return path;
  if (!spelled.startsWith('/')) throw outside;
  const fromRoot = posix.relative('/', spelled) || '.';
  if (tree.stat(fromRoot) === 'missing') throw outside;
  return fromRoot;
}

/** The path names a source or a folder of them, and so nothing of the workspace. */
export const isAmongSources = ({ sources }: Evidence, path: string): boolean =>
  path !== '.' && sources.under(path).length > 0;
