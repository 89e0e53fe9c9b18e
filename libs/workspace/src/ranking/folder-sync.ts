import type { FileIndex } from '@inquest/ranking';
import { readdirSync, watch, type FSWatcher, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { MAX_INDEXED_FILES, type Skip } from '../files/skipped';
import { attempt, isDenied, Tree } from '../files/tree';
import { pathIn, readForIndex, stampOf, type Indexed } from './indexed';

/** Up to here, looking at every file before each query is quick, and needs no trust in watchers. */
export const WATCH_ABOVE_FILES = 2000;
/** The thread serves other workspaces between slices of work. */
const SLICE_MS = 10;

interface Folder {
  /** A stamp for each name. */
  entries: Map<string, string>;
  /** Present only while nothing has happened in the folder since it was scanned. */
  watcher?: FSWatcher;
}

export interface SyncOptions {
  /** The tree is a copy of a commit. Another copy has the same files, with other times. */
  is_fixed?: boolean;
  /** Called for each file that had to be read. */
  onRead?: () => void;
  /** What another thread has already made of a file. */
  readEarly?: (path: string) => Indexed | undefined;
}

/** Keeps an index in step with the disk, reading only the files that changed. One call at a time. */
export class FolderSync {
  private readonly folders = new Map<string, Folder>();
  private readonly unread = new Map<string, Skip>();
  private known = new Map<string, Indexed>();
  private sliceEnd = 0;

  constructor(
    private readonly root: string,
    private readonly index: FileIndex,
    private readonly options: SyncOptions = {},
  ) {}

  get watched(): string[] {
    return [...this.folders].flatMap(([path, { watcher }]) =>
      watcher ? path : [],
    );
  }

  /** The files that the index lacks, or holds only in part. */
  get skips(): Skip[] {
    return [...this.unread.values()];
  }

  /** All that another process needs to start from here. */
  get files(): Indexed[] {
    return [...this.folders].flatMap(([folder, { entries }]) =>
      [...entries].flatMap(([name, stamp]) => {
        if (stamp.endsWith('/')) return [];
        const path = pathIn(folder, name);
        const skipped = this.unread.get(path)?.cause;
        return { path, stamp, features: this.index.get(path), skipped };
      }),
    );
  }

  /** A `known` file is not read, if the rules still allow it and its stamp is the same. */
  async refresh(tree = new Tree(this.root), known: Indexed[] = []) {
    this.known = new Map(known.map((file) => [file.path, file]));
    // Only two turns are sure to have a whole poll between them, in which pending watch events arrive.
    await setImmediate();
    await setImmediate();
    await this.visit(tree, '.', false);
    this.known.clear();
  }

  /** Scans a folder whose watcher may have missed something. */
  async recheck(path: string): Promise<void> {
    const folder = this.folders.get(path);
    if (!folder) return;
    unwatch(folder);
    await this.visit(new Tree(this.root), path, false);
  }

  close(): void {
    this.folders.forEach(unwatch);
  }

  private async visit(tree: Tree, path: string, force: boolean): Promise<void> {
    const folder: Folder = this.folders.get(path) ?? { entries: new Map() };
    this.folders.set(path, folder);
    const rules = folder.entries.get('.gitignore');
    if (force || !folder.watcher) await this.scan(tree, path, folder);
    const rulesChanged = folder.entries.get('.gitignore') !== rules;
    for (const [name, stamp] of folder.entries)
      if (stamp.endsWith('/'))
        await this.visit(tree, pathIn(path, name), force || rulesChanged);
  }

  private async scan(tree: Tree, path: string, folder: Folder): Promise<void> {
    unwatch(folder);
    // Watching starts first, so that no change falls between the two.
    if (this.index.size > WATCH_ABOVE_FILES) this.watch(path, folder);
    const names = attempt(() => readdirSync(join(this.root, path)));
    const present = isDenied(names) ? [] : names;
    for (const name of new Set([...folder.entries.keys(), ...present])) {
      this.update(tree, folder, name, pathIn(path, name));
      if (performance.now() < this.sliceEnd) continue;
      await setImmediate();
      this.sliceEnd = performance.now() + SLICE_MS;
    }
  }

  private update(tree: Tree, folder: Folder, name: string, path: string): void {
    const stats = tree.stat(path);
    const stamp = isDenied(stats)
      ? undefined
      : stampOf(stats, this.options.is_fixed);
    if (stamp === folder.entries.get(name)) return;
    this.forget(path);
    folder.entries.delete(name);
    if (isDenied(stats) || stamp === undefined) return;
    if (stats.isDirectory()) return void folder.entries.set(name, stamp);
    if (this.index.size >= MAX_INDEXED_FILES)
      return void this.unread.set(path, { path, cause: 'not_indexed' });
    const known = this.known.get(path);
    const { features, skipped } =
      known?.stamp === stamp ? known : this.read(tree, path, stats, stamp);
    if (features) this.index.set(path, features);
    if (skipped) this.unread.set(path, { path, cause: skipped });
    folder.entries.set(name, stamp);
  }

  private read(tree: Tree, path: string, stats: Stats, stamp: string) {
    this.options.onRead?.();
    const early = this.options.readEarly?.(path);
    return early?.stamp === stamp ? early : readForIndex(tree, path, stats);
  }

  private forget(path: string): void {
    this.index.delete(path);
    this.unread.delete(path);
    const folder = this.folders.get(path);
    if (!folder) return;
    unwatch(folder);
    this.folders.delete(path);
    for (const name of folder.entries.keys()) this.forget(pathIn(path, name));
  }

  private watch(path: string, folder: Folder): void {
    const changed = () => unwatch(folder);
    try {
      folder.watcher = watch(
        join(this.root, path),
        { persistent: false },
        changed,
      );
      folder.watcher.on('error', changed);
    } catch {
      // The system is out of watchers. Without one, the folder is scanned before each query.
    }
  }
}

function unwatch(folder: Folder): void {
  folder.watcher?.close();
  folder.watcher = undefined;
}
