import { sum } from '@inquest/prelude';
import {
  mkdir,
  mkdtemp,
  readdir,
  realpath,
  rm,
  stat,
  utimes,
} from 'node:fs/promises';
import { join } from 'node:path';

const PREFIX = 'inquest-cache-';
/** So the text of a deleted run does not linger on executors' disks. */
const MAX_IDLE_MS = 60 * 60_000;

export interface CacheOptions {
  folder: string;
  max_bytes: number;
}

interface Entry {
  folder: Promise<string>;
  filled: Promise<{ bytes: number }>;
  bytes: number;
  users: number;
  used_at: number;
}

const remove = (folder: string) => rm(folder, { recursive: true, force: true });

/** Folders of what can be fetched again. Those used longest ago go first, but never one in use. */
export class DiskCache {
  /** In order of use. */
  private readonly entries = new Map<string, Entry>();

  constructor(readonly options: CacheOptions) {}

  /** A key always stands for the same content, so it is filled once, however many ask. */
  async use<Filled extends { bytes: number }, Result>(
    key: string,
    fill: (folder: string) => Promise<Filled>,
    work: (filled: Filled) => Promise<Result>,
  ): Promise<Result> {
    const entry = this.entries.get(key) ?? this.create(fill);
    this.entries.delete(key);
    this.entries.set(key, entry);
    entry.users++;
    try {
      const filled = await this.ready(key, entry);
      await this.trim();
      return await work(filled as Filled);
    } finally {
      entry.users--;
      entry.used_at = Date.now();
      await this.trim();
    }
  }

  /** A folder for one piece of work. */
  async borrow<Result>(
    work: (folder: string) => Promise<Result>,
  ): Promise<Result> {
    const folder = await this.newFolder();
    return work(folder).finally(() => remove(folder));
  }

  /** Removes what has lain idle, and what executors that crashed have left. */
  async sweep(): Promise<void> {
    await this.trim();
    const { folder } = this.options;
    for (const name of await readdir(folder).catch(() => [])) {
      if (!name.startsWith(PREFIX)) continue;
      const stats = await stat(join(folder, name)).catch(() => undefined);
      const isOurs = stats !== undefined && stats.uid === process.getuid?.();
      if (isOurs && stats.mtimeMs < Date.now() - 2 * MAX_IDLE_MS)
        await remove(join(folder, name));
    }
  }

  async close(): Promise<void> {
    for (const [key, entry] of [...this.entries]) await this.drop(key, entry);
  }

  private create(fill: (folder: string) => Entry['filled']): Entry {
    const folder = this.newFolder();
    const filled = folder.then(fill);
    return { folder, filled, bytes: 0, users: 0, used_at: Date.now() };
  }

  /** A failure is not remembered, so the next use tries again. */
  private async ready(key: string, entry: Entry) {
    try {
      const filled = await entry.filled;
      entry.bytes = filled.bytes;
      await utimes(await entry.folder, new Date(), new Date());
      return filled;
    } catch (error) {
      await this.drop(key, entry);
      throw error;
    }
  }

  private async trim(): Promise<void> {
    const entries = [...this.entries];
    let bytes = sum(entries, ([, entry]) => entry.bytes);
    const dropped: Promise<void>[] = [];
    for (const [key, entry] of entries) {
      const isIdle = entry.used_at < Date.now() - MAX_IDLE_MS;
      if (entry.users > 0 || (bytes <= this.options.max_bytes && !isIdle))
        continue;
      bytes -= entry.bytes;
      dropped.push(this.drop(key, entry));
    }
    await Promise.all(dropped);
  }

  private async drop(key: string, entry: Entry): Promise<void> {
    if (this.entries.get(key) === entry) this.entries.delete(key);
    await entry.folder.then(remove, () => {});
  }

  private async newFolder(): Promise<string> {
    await mkdir(this.options.folder, { recursive: true });
    return mkdtemp(join(await realpath(this.options.folder), PREFIX));
  }
}
