import type {
  IncidentComparison,
  WorkspaceLocation,
  WorkspaceRef,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { tmpdir } from 'node:os';
import { DiskCache, type CacheOptions } from './cache/disk-cache';
import { resolveFolder } from './files/roots';
import { Tree } from './files/tree';
import {
  saveLocalChanges,
  saveRemoteChanges,
  type SaveSource,
} from './git/changes';
import { commitsBefore } from './git/commits-before';
import { Git } from './git/git';
import { Remote, type GitSettings } from './git/remote';
import { SnapshotFiles, type ReadChunks } from './included/snapshot-files';
import { Sources } from './sources/sources';
import { Tables, type TableSources } from './tables/tables';

export interface LocationOptions {
  roots: string[];
  /** Without it, no host is allowed. */
  git?: GitSettings;
  cache?: CacheOptions;
  /** Needed for a workspace with sources. */
  readChunks?: ReadChunks;
}

/** KeyedMutex a reference into files on this disk. Each call checks the roots and the hosts anew. */
export class Locations {
  readonly cache: DiskCache;
  private readonly git: GitSettings;

  constructor(private readonly options: LocationOptions) {
    this.cache = new DiskCache(
      options.cache ?? { folder: tmpdir(), max_bytes: 0 },
    );
    this.git = options.git ?? { origins: [], credentials: [], env: {} };
  }

  /** The one spelling of a folder or repository that may be read. */
  resolve({ path, git_url }: WorkspaceLocation): WorkspaceLocation {
    return git_url === undefined
      ? { path: this.folder(path) }
      : { git_url: this.remote(git_url).url };
  }

  /** The commit that a ref names now. */
  commitOf(git_url: string, ref?: string): Promise<string> {
    return this.remote(git_url).resolve(ref);
  }

  /** The commits and the diff since a ref, each streamed to `save`. */
  saveChanges<Saved>(
    workspace: WorkspaceRef,
    since: string,
    save: SaveSource<Saved>,
  ): Promise<Saved[]> {
    const { git_url, commit } = workspace;
    return this.withTree(workspace, (tree) => {
      if (git_url && commit) {
        const pinned = { remote: this.remote(git_url), commit };
        return saveRemoteChanges(pinned, tree, since, save);
      }
      const git = new Git({ folder: tree.root, env: this.git.env });
      return saveLocalChanges(git, tree, since, save);
    });
  }

  /** What is fetched for the work stays on the disk at least until it ends. */
  open<Result>(
    workspace: WorkspaceRef,
    work: (sources: Sources) => Promise<Result>,
  ): Promise<Result> {
    return this.withTree(workspace, (tree) =>
      this.withSnapshots(workspace, (files) =>
        work(new Sources(tree, files, this.tables(workspace))),
      ),
    );
  }

  /** They need no working tree. */
  tables(of: TableSources): Tables {
    return new Tables(of, this.cache, (work) => this.withSnapshots(of, work));
  }

  /** What changed around the onset, with the commits that a folder had just before. */
  async compare(
    of: TableSources,
    location?: WorkspaceLocation,
  ): Promise<IncidentComparison> {
    const comparison = await this.tables(of).compare();
    if (location?.path === undefined) return comparison;
    const commits = await commitsBefore(
      new Git({ folder: this.folder(location.path), env: this.git.env }),
      Date.parse(comparison.onset),
      comparison.suspects.map(({ service }) => service),
    );
    const changes = [...comparison.changes, ...commits];
    return {
      ...comparison,
      changes: changes.sort((a, b) => b.time.localeCompare(a.time)),
    };
  }

  private withSnapshots<Result>(
    { sources = [] }: TableSources,
    work: (files: SnapshotFiles) => Promise<Result>,
  ): Promise<Result> {
    if (sources.length === 0) return work(SnapshotFiles.none);
    const readChunks = present(this.options.readChunks, 'a store of sources');
    return this.cache.use(
      JSON.stringify(sources),
      (folder) => SnapshotFiles.layOut(folder, sources, readChunks),
      work,
    );
  }

  /** Outside a run, no commit is pinned, and a repository is read at its default branch. */
  private async withTree<Result>(
    { path, git_url, commit }: WorkspaceRef,
    work: (tree: Tree) => Promise<Result>,
  ): Promise<Result> {
    if (git_url === undefined) return work(new Tree(this.folder(path)));
    const remote = this.remote(git_url);
    return remote.withCheckout(commit ?? (await remote.resolve()), (root) =>
      work(new Tree(root)),
    );
  }

  private folder(path = ''): string {
    return resolveFolder(path, this.options.roots);
  }

  private remote(git_url: string): Remote {
    return new Remote(git_url, this.git, this.cache);
  }
}
