import { MAX_SOURCE_BYTES, MIB } from '@inquest/contracts';
import { Misuse } from '../sources/misuse';
import { isDenied, type Denial } from './tree';

const DENIALS: Record<Denial, string> = {
  missing: 'does not exist. Find the right path with deep_list_files.',
  symlink:
    'is a symlink or lies behind one, and symlinks are not followed. If its target is in the workspace, use that path.',
  git: 'is inside .git, which cannot be read. Use the files of the working tree.',
  ignored: 'is ignored by git, so it cannot be read. Use other files.',
  secret:
    'may hold credentials, so it cannot be read. Look at the code that uses it.',
  binary: 'is binary, so it cannot be read. Use other files.',
  not_checked_out:
    'is a Git LFS pointer: its content is not checked out. Use other files.',
  folder: 'is a folder. See what it holds with deep_list_files.',
  too_large: `is over ${MAX_SOURCE_BYTES / MIB} MiB, so it cannot be read or searched. Use other files.`,
  unreadable: 'cannot be read: permission denied. Use other files.',
};

/** What the tree gave, or else a Misuse that says why it gave nothing. */
export function granted<T extends object>(path: string, result: T | Denial): T {
  if (isDenied(result)) throw new Misuse(`${path} ${DENIALS[result]}`);
  return result;
}
