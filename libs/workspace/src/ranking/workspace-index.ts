import type { Passage } from '@inquest/contracts';
import {
  analysePassages,
  FileIndex,
  type Feature,
  parseQuery,
  rankPassages,
} from '@inquest/ranking';
import { textOf } from '@inquest/rules/evidence';
import { EventEmitter } from 'node:events';
import { gapsIn } from '../files/gaps';
import { bearsOn, type Skip } from '../files/skipped';
import { isDenied, Tree } from '../files/tree';
import { linesOf } from '../sources/named-text';
import { FolderSync } from './folder-sync';
import { ReadAhead } from './read-ahead';
import type { SavedIndex } from './saved-index';

/** Passages are ranked within at least this many of the best files. */
const MIN_CANDIDATES = 20;
/** Watchers miss changes, on a network disk all of them. So a query starts a sweep, at most this often. */
const SWEEP_AFTER_MS = 60_000;
/** Reading this many files takes a few seconds, which is worth it for an agent to start in the right place. */
export const MAX_AWAITED_FILES = 10_000;
/** A build that has read this many files is likely to outlast the start of a second thread. */
const READ_AHEAD_AFTER_FILES = 1000;
/** Fewer files, or under a fiftieth of all, are read again about as quickly as they are saved. */
export const SAVE_AFTER_FILES = 100;
/** What an index of no files counts for, so that empty ones do not pile up. */
const BASE_BYTES = 64 * 1024;

export interface Ranking {
  passages: Passage[];
  /** Of the query's features. */
  weights: ReadonlyMap<Feature, number>;
  /** What the query could have matched, had it been looked at. */
  skips: Skip[];
  /** The index is still being built, so nothing was ranked. */
  is_building?: boolean;
}

const BUILDING: Ranking = {
  passages: [],
  weights: new Map(),
  skips: [],
  is_building: true,
};

interface WorkspaceIndexOptions {
  is_fixed: boolean;
  saved?: SavedIndex;
  /** The program of a thread that shares a long build. */
  helper?: URL;
}

/** One workspace's index. It picks the files; their passages always come fresh from the disk. */
export class WorkspaceIndex {
  private readonly index = new FileIndex();
  private readonly sync: FolderSync;
  private readonly saved?: SavedIndex;
  private readonly events = new EventEmitter().setMaxListeners(0);

  private queue: Promise<unknown> = Promise.resolve();
  private turns = 0;
  private sweepAt = performance.now() + SWEEP_AFTER_MS;
  private loaded = false;
  private closed = false;
  /** Files read in the refresh under way, and since the index was saved. */
  private reading = 0;
  private unsaved = 0;
  private ahead?: ReadAhead;

  constructor(
    private readonly root: string,
    { is_fixed, saved, helper }: WorkspaceIndexOptions,
  ) {
    this.saved = saved;
    this.sync = new FolderSync(root, this.index, {
      is_fixed,
      onRead: () => {
        this.unsaved++;
        if (++this.reading === MAX_AWAITED_FILES) this.events.emit('building');
        if (this.reading === READ_AHEAD_AFTER_FILES && helper)
          this.ahead = new ReadAhead(helper, { root, is_fixed });
      },
      readEarly: (path) => this.ahead?.take(path),
    });
  }

  get bytes(): number {
    return BASE_BYTES + this.index.bytes;
  }

  get isBusy(): boolean {
    return this.turns > 0;
  }

  rank(query: string, limit: number): Promise<Ranking> {
    const ranking = this.inTurn(async () => {
      const tree = new Tree(this.root);
      await this.refresh(tree);
      const { passages, weights } = this.passages(tree, query, limit);
      const skips = [...(await gapsIn(tree)), ...this.sync.skips].filter(
        (skip) => bearsOn(skip, query, passages),
      );
      return { passages, weights, skips };
    });
    if (performance.now() >= this.sweepAt) void this.sweep();
    return ranking;
  }

  /** The ranking, or nothing as soon as it proves to need a long build. That goes on regardless. */
  unlessBuilding(ranking: Promise<Ranking>): Promise<Ranking> {
    return new Promise((resolve, reject) => {
      const giveUp = () => resolve(BUILDING);
      if (this.reading >= MAX_AWAITED_FILES) giveUp();
      this.events.once('building', giveUp);
      void ranking
        .then(resolve, reject)
        .finally(() => this.events.off('building', giveUp));
    });
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.queue;
    this.sync.close();
  }

  private async refresh(tree: Tree): Promise<void> {
    const known = this.loaded ? [] : await this.saved?.load();
    this.loaded = true;
    await this.sync.refresh(tree, known).finally(() => {
      this.ahead?.stop();
      [this.ahead, this.reading] = [undefined, 0];
    });
    const worthSaving = Math.max(SAVE_AFTER_FILES, this.index.size / 50);
    if (this.unsaved < worthSaving) return;
    this.unsaved = 0;
    // On a full or read-only disk, the next process reads the files again.
    await this.saved?.save(this.sync.files).catch(() => {});
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    this.turns++;
    const result = this.queue.then(work).finally(() => this.turns--);
    this.queue = result.catch(() => {});
    return result;
  }

  /** A folder a turn, so that queries get in between. One that fails is left for the next query to scan. */
  private async sweep(): Promise<void> {
    this.sweepAt = Infinity;
    for (const folder of this.sync.watched) {
      if (this.closed) return;
      await this.inTurn(() => this.sync.recheck(folder)).catch(() => {});
    }
    this.sweepAt = performance.now() + SWEEP_AFTER_MS;
  }

  private passages(tree: Tree, query: string, limit: number) {
    const { files, weights } = this.index.rank(
      parseQuery(query),
      Math.max(limit, MIN_CANDIDATES),
    );
    const candidates = files.flatMap((file) => {
      const source = tree.read(file.path);
      if (isDenied(source)) return [];
      return {
        ...file,
        source,
        passages: analysePassages(file.path, source.lines),
      };
    });
    const passages = rankPassages(candidates, weights)
      .slice(0, limit)
      .map(({ file, score, start_line, end_line, part }) => ({
        path: file.path,
        start_line,
        end_line,
        ...(part && { column: part.column }),
        score: Number(score.toPrecision(4)),
        text: textOf(
          part ? [part.text] : linesOf(file.source, start_line, end_line),
        ),
      }));
    return { passages, weights };
  }
}
