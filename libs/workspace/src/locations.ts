import {
  Refused,
  type IncidentComparison,
  type RepositoryRef,
  type WorkspaceLocation,
  type WorkspaceRef,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import {
  repositoriesOf,
  workspaceName,
  type Placed,
} from '@inquest/rules/evidence';
import { tmpdir } from 'node:os';
import { DiskCache, type CacheOptions } from './cache/disk-cache';
import { resolveFolder } from './files/roots';
import { Tree } from './files/tree';
import { saveChanges, type SaveSource, type Since } from './git/changes';
import { commitsBefore } from './git/commits-before';
import { Git } from './git/git';
import { Local } from './git/local';
import { Remote, type GitSettings } from './git/remote';
import {
  openCommits,
  openFolder,
  openRemote,
  withAll,
  type Opener,
  type Repository,
} from './git/repository';
import { SnapshotFiles, type ReadChunks } from './included/snapshot-files';
import { AskedSource, type LiveAccess } from './live/asked-source';
import { Sources } from './sources/sources';
import { Tables, type TableSources } from './tables/tables';

export interface LocationOptions {
  roots: string[];
  /** Without it, no host is allowed. */
  git?: GitSettings;
  cache?: CacheOptions;
  /** Needed for a workspace with sources. */
  readChunks?: ReadChunks;
  /** Needed for a workspace with live sources. */
  live?: LiveAccess;
}

/** Turns a reference into files on this disk. Each call checks the roots and the hosts anew. */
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

  /** Fixes the commit that is read, or notes the one that a working tree is on. */
  async pin(
    { id, path, git_url }: RepositoryRef,
    ref?: string,
  ): Promise<RepositoryRef> {
    if (git_url !== undefined)
      return { id, git_url, commit: await this.remote(git_url).resolve(ref) };
    const tree = new Tree(this.folder(path));
    const local = this.local(tree.root);
    const checkout = tree.gitFolder ? await local.describe() : undefined;
    if (ref === undefined) return { id, path, checkout };
    if (!checkout) throw noHistory('ref', tree.root);
    return { id, path, checkout, commit: await local.resolve(ref) };
  }

  /** The commits and the diffs of a range, each streamed to `save`. */
  saveChanges<Saved>(
    workspace: WorkspaceRef,
    since: Since,
    save: SaveSource<Saved>,
  ) {
    return this.withRepositories(workspace, (repositories) => {
      const openers = repositories.flatMap((repository) => {
        const { git_url, withHistory } = repository;
        return git_url
          ? [openCommits(repository, this.remote(git_url))]
          : (withHistory ?? []);
      });
      if (openers.length === 0)
        throw noHistory('since', workspaceName(workspace));
      return withAll(openers, (histories) =>
        saveChanges(histories, since, save),
      );
    });
  }

  /** What is fetched for the work stays on the disk at least until it ends. */
  async open<Result>(
    workspace: WorkspaceRef,
    work: (sources: Sources) => Promise<Result>,
  ): Promise<Result> {
    return this.withRepositories(workspace, (repositories) =>
      this.withSnapshots(workspace, (files) =>
        work(
          new Sources(
            repositories,
            files,
            this.tables(workspace),
            this.asked(workspace),
          ),
        ),
      ),
    );
  }

  /** They need no working tree. */
  tables(of: TableSources): Tables {
    return new Tables(of, this.cache, (work) => this.withSnapshots(of, work));
  }

  /** What changed around the onset, with the commits that each repository had just before. */
  async compare(
    of: TableSources,
    workspace?: WorkspaceRef,
  ): Promise<IncidentComparison> {
    const comparison = await this.tables(of).compare();
    const changes = [...comparison.changes];
    for (const repository of workspace ? repositoriesOf(workspace) : []) {
      const commits = await commitsBefore(
        this.gitOf(repository),
        repository,
        comparison,
      );
      changes.push(...commits);
    }
    return {
      ...comparison,
      changes: changes.sort((a, b) => b.time.localeCompare(a.time)),
    };
  }

  private asked({ live }: WorkspaceRef): AskedSource | undefined {
    if (!live) return undefined;
    const access = present(this.options.live, 'access to live sources');
    return new AskedSource(live, access, (sources, work) =>
      this.withSnapshots({ sources }, work),
    );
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

  private withRepositories<Result>(
    workspace: WorkspaceRef,
    work: (repositories: Repository[]) => Promise<Result>,
  ): Promise<Result> {
    const openers = repositoriesOf(workspace).map((placed) =>
      placed.git_url === undefined
        ? openFolder(placed, this.local(this.folder(placed.path)))
        : openRemote(placed, this.remote(placed.git_url)),
    );
    return withAll(openers, work);
  }

  private gitOf({ path, git_url, commit }: Placed): Opener<Git> {
    if (git_url === undefined) {
      const git = new Git({ folder: this.folder(path), env: this.git.env });
      return (work) => work(git);
    }
    const remote = this.remote(git_url);
    return async (work) =>
      remote.withClone(commit ?? (await remote.resolve()), work);
  }

  private local(folder: string): Local {
    return new Local(folder, this.git.env, this.cache);
  }

  private folder(path = ''): string {
    return resolveFolder(path, this.options.roots);
  }

  private remote(git_url: string): Remote {
    return new Remote(git_url, this.git, this.cache);
  }
}

const noHistory = (field: string, folder: string) =>
  new Refused({
    code: 'invalid_input',
    field,
    message: `git finds no commit in ${folder}, so ${field} cannot be used there. Check that git is installed, and that \`git log\` works in that folder.`,
  });
