import { present } from '@inquest/prelude';
import { posix } from 'node:path';
import { isDenied, type Tree } from '../files/tree';
import { TreeSource } from '../files/tree-source';
import type { SnapshotFiles } from '../included/snapshot-files';
import { SnapshotSource } from '../included/snapshot-source';
import type { Tables } from '../tables/tables';
import { Misuse } from './misuse';
import type { Source } from './source';

const MAX_PATH_LENGTH = 1024;

/** All that one operation may read: the working tree, and the run's named sources beside it. */
export class Sources {
  private readonly named: Source[];
  private readonly all: Source[];

  constructor(
    readonly tree: Tree,
    readonly snapshots: SnapshotFiles,
    readonly tables: Tables,
  ) {
    this.named = [new SnapshotSource(snapshots)];
    this.all = [...this.named, new TreeSource(tree)];
  }

  /** What has no other source is the working tree's. */
  at(path: string): Source {
    return present(
      this.all.find((source) => source.owns(path)),
      `a source of ${path}`,
    );
  }

  within(path: string): Source[] {
    return path === '.' ? this.all : [this.at(path)];
  }

  /** The file, folder or source that a model means. */
  locate(written = ''): string {
    const path = this.normalise(written);
    // A log is often included because git ignores it.
    if (!isDenied(this.tree.stat(path))) return path;
    return (
      this.named.map((source) => source.complete?.(path)).find(Boolean) ?? path
    );
  }

  /** The path that a model means by `./x`, `src\x`, `/x` or an absolute path. */
  private normalise(written: string): string {
    const spelled = written.trim().replaceAll('\\', '/');
    if (spelled.length > MAX_PATH_LENGTH)
      throw new Misuse(
        `The path is over ${MAX_PATH_LENGTH} characters. Copy one from deep_list_files.`,
      );
    const root = this.tree.root.replaceAll('\\', '/');
    const path = posix.relative(root, posix.resolve(root, spelled)) || '.';
    if (path.split('/')[0] !== '..') return path;
    const fromRoot = posix.relative('/', spelled) || '.';
    if (spelled.startsWith('/') && this.tree.stat(fromRoot) !== 'missing')
      return fromRoot;
    throw new Misuse(
      `${spelled} is outside the workspace. Give a path relative to its root.`,
    );
  }
}
