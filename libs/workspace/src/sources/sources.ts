import { present } from '@inquest/prelude';
import { holderOf, REPOS_FOLDER } from '@inquest/rules/evidence';
import { posix } from 'node:path';
import { isDenied, type Denial, type Tree } from '../files/tree';
import { TreeSource } from '../files/tree-source';
import type { Repository } from '../git/repository';
import { HistorySource } from '../history/history-source';
import type { SnapshotFiles } from '../included/snapshot-files';
import { SnapshotSource } from '../included/snapshot-source';
import type { AskedSource } from '../live/asked-source';
import type { Tables } from '../tables/tables';
import { FurtherSource } from './further-source';
import { Misuse } from './misuse';
import type { NamedText } from './named-text';
import type { Source } from './source';

const MAX_PATH_LENGTH = 1024;

/** All that one operation may read: the working tree, and the run's named sources beside it. */
export class Sources {
  readonly tree: Tree;
  private readonly named: Source[];
  private readonly trees: Source[];
  private readonly all: Source[];

  constructor(
    readonly repositories: Repository[],
    readonly snapshots: SnapshotFiles,
    readonly tables: Tables,
    readonly asked?: AskedSource,
  ) {
    this.tree = present(repositories[0], 'the first repository').tree;
    const further = repositories.slice(1).map((it) => new FurtherSource(it));
    const own = new TreeSource(this.tree);
    this.named = [
      new SnapshotSource(snapshots),
      ...repositories.map((it) => new HistorySource(it)).reverse(),
      ...further,
    ];
    this.trees = [...further, own];
    this.all = [...this.named, own];
  }

  repositoryOf(path: string): Repository {
    return present(holderOf(this.repositories, path), `the holder of ${path}`);
  }

  /** A file of any of the repositories. */
  file(path: string): NamedText | Denial {
    const { tree, prefix } = this.repositoryOf(path);
    const text = tree.read(path.slice(prefix.length));
    return isDenied(text) ? text : { ...text, path };
  }

  /** What has no other source is the working tree's. */
  at(path: string): Source {
    if (this.asked?.owns(path)) return this.asked;
    return present(
      this.all.find((source) => source.owns(path)),
      `a source of ${path}`,
    );
  }

  within(path: string): Source[] {
    return path === '.' ? this.all : [this.at(path)];
  }

  /** Like `within`, but without logs and other copies. */
  codeWithin(path: string): Source[] {
    return path === '.' ? this.trees : [this.at(path)];
  }

  /** The file, folder or source that a model means. */
  locate(written = ''): string {
    const path = this.normalise(written);
    if (path === REPOS_FOLDER) return '.';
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
