import type { Passage } from '@inquest/contracts';
import {
  analysePassages,
  FileIndex,
  parseQuery,
  rankPassages,
} from '@inquest/ranking';
import { textOf } from '@inquest/rules/evidence';
import { gapsIn } from '../files/gaps';
import { isAscii, type Skip } from '../files/skipped';
import { isDenied, Tree } from '../files/tree';
import { linesOf } from '../sources/named-text';
import { FolderSync } from './folder-sync';

/** Passages are ranked within at least this many of the best files. */
const MIN_CANDIDATES = 20;
/** Watchers miss changes, on a network disk all of them. So a query starts a sweep, at most this often. */
const SWEEP_AFTER_MS = 60_000;

export interface Ranking {
  passages: Passage[];
  /** Of the query's features. */
  weights: ReadonlyMap<string, number>;
  /** What the query could have matched, had it been looked at. */
  skips: Skip[];
}

/** One workspace's index. It picks the files; their passages always come fresh from the disk. */
export class WorkspaceIndex {
  private readonly index = new FileIndex();
  private readonly sync: FolderSync;

  private queue: Promise<unknown> = Promise.resolve();
  private sweepAt = performance.now() + SWEEP_AFTER_MS;
  private closed = false;

  constructor(private readonly root: string) {
    this.sync = new FolderSync(root, this.index);
  }

  rank(query: string, limit: number): Promise<Ranking> {
    const ranking = this.inTurn(async () => {
      await this.sync.refresh();
      const tree = new Tree(this.root);
      const { passages, weights } = this.passages(tree, query, limit);
      const skips = [...(await gapsIn(tree)), ...this.sync.skips].filter(
        ({ path, cause }) =>
          cause !== 'not_utf8' ||
          !isAscii(query) ||
          passages.some((passage) => passage.path === path),
      );
      return { passages, weights, skips };
    });
    if (performance.now() >= this.sweepAt) void this.sweep();
    return ranking;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.queue;
    this.sync.close();
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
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
