import { MAX_SOURCE_BYTES } from '@inquest/contracts';
import { isSecretPath } from '@inquest/secrets';
import { isBinary, SAMPLE_BYTES } from '@inquest/text';
import {
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readSync,
  realpathSync,
  type Stats,
} from 'node:fs';
import { join, posix } from 'node:path';
import { fileText, type NamedText } from '../sources/named-text';
import {
  descend,
  isIgnored,
  rootRules,
  type IgnoreRules,
} from './ignore-rules';

/** Why a path cannot be read. */
export type Denial =
  | 'missing'
  | 'symlink'
  | 'git'
  | 'ignored'
  | 'secret'
  | 'binary'
  | 'not_checked_out'
  | 'folder'
  | 'too_large'
  | 'unreadable';

export const isDenied = <T extends object>(
  result: T | Denial,
): result is Denial => typeof result === 'string';

export const LFS_POINTER = 'version https://git-lfs.github.com/spec/v1';

/**
 * The one judge of what may be read: reads, listings, searches, the index and checks all ask it.
 * Paths are relative and normalised, with `.` for the root. It remembers folders, so it serves one
 * operation. It is synchronous because a bounded read costs less than the masking after it.
 */
export class Tree {
  /** git's own folder, if the tree is in a repository. */
  readonly gitFolder?: string;
  private readonly folders = new Map<string, IgnoreRules | Denial>();

  constructor(readonly root: string) {
    const { rules, gitFolder } = rootRules(root);
    this.gitFolder = gitFolder;
    this.folders.set('.', rules);
  }

  /** A file or folder, if no part of its path is ruled out. */
  stat(path: string): Stats | Denial {
    if (path.split('/').includes('..')) return 'missing';
    const rules = this.rulesOf(posix.dirname(path));
    if (isDenied(rules)) return rules;
    const name = posix.basename(path);
    if (name.toLowerCase() === '.git') return 'git';
    return attempt(() => {
      const stats = lstatSync(join(this.root, path));
      if (path === '.') return stats;
      // A folder called `.env` or `api.key` holds code; `.ssh/` is secret with its slash too.
      if (isSecretPath(stats.isDirectory() ? `${path}/` : path))
        return 'secret';
      if (isIgnored(rules, name, stats.isDirectory())) return 'ignored';
      if (stats.isSymbolicLink()) return 'symlink';
      return stats.isFile() || stats.isDirectory() ? stats : 'binary';
    });
  }

  /** Whether the ignore rules cover a file, which need not exist. */
  ignores(path: string): boolean {
    let rules = rootRules(this.root).rules;
    let folder = this.root;
    for (const name of path.split('/').slice(0, -1)) {
      if (isIgnored(rules, name, true)) return true;
      folder = join(folder, name);
      rules = descend(rules, name, folder);
    }
    return isIgnored(rules, posix.basename(path), false);
  }

  bytes(path: string, stats = this.stat(path)): Buffer | Denial {
    if (isDenied(stats)) return stats;
    if (stats.isDirectory()) return 'folder';
    const file = join(this.root, path);
    // Another spelling on a disk that ignores case would slip past the rules, as would a new symlink.
    return attempt(() =>
      realpathSync.native(file) === file ? readText(file) : 'missing',
    );
  }

  /** `stats` are given by a caller that has just had them from `stat`. */
  read(path: string, stats = this.stat(path)): NamedText | Denial {
    const bytes = this.bytes(path, stats);
    return isDenied(bytes) ? bytes : fileText(path, bytes);
  }

  private rulesOf(folder: string): IgnoreRules | Denial {
    const rules = this.folders.get(folder) ?? this.enter(folder);
    this.folders.set(folder, rules);
    return rules;
  }

  private enter(folder: string): IgnoreRules | Denial {
    if (folder === '/') return 'missing';
    const above = this.rulesOf(posix.dirname(folder));
    if (isDenied(above)) return above;
    const stats = this.stat(folder);
    if (isDenied(stats)) return stats;
    if (!stats.isDirectory()) return 'missing';
    return descend(above, posix.basename(folder), join(this.root, folder));
  }
}

function readText(file: string): Buffer | Denial {
  const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = constants;
  const descriptor = openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    const { size } = fstatSync(descriptor);
    const fits = size <= MAX_SOURCE_BYTES;
    const buffer = Buffer.allocUnsafe(fits ? size : SAMPLE_BYTES);
    const bytes = buffer.subarray(0, readSync(descriptor, buffer));
    // A large log may have its text far behind its leading NULs.
    if (isBinary(bytes) && (fits || bytes.some(Boolean))) return 'binary';
    if (bytes.toString('latin1', 0, LFS_POINTER.length) === LFS_POINTER)
      return 'not_checked_out';
    return fits ? bytes : 'too_large';
  } finally {
    closeSync(descriptor);
  }
}

/** Turns an error that is about the path into a denial. One about the machine, such as EMFILE, stays an error. */
export function attempt<T>(action: () => T): T | Denial {
  try {
    return action();
  } catch (error) {
    switch ((error as NodeJS.ErrnoException).code) {
      case 'ENOENT':
      case 'ENOTDIR':
      case 'ENAMETOOLONG':
      case 'ERR_INVALID_ARG_VALUE':
        return 'missing';
      case 'ELOOP':
        return 'symlink';
      case 'EACCES':
      case 'EPERM':
        return 'unreadable';
      default:
        throw error;
    }
  }
}
