import { sum } from '@inquest/prelude';
import type { SourceLine } from '@inquest/ranking';
import { LRUCache } from 'lru-cache';
import { SourceIndex, type LinesRequest } from '../included/source-index';
import { SavedIndex, type SavingOptions } from './saved-index';
import { WorkspaceIndex, type Ranking } from './workspace-index';

const MAX_INDEXED_RUNS = 8;

export interface IndexOptions {
  /** For the indexes in memory. The one used last stays, however large. */
  max_bytes: number;
  saving?: SavingOptions;
}

export interface RankRequest {
  root: string;
  /** Given where the root is a passing copy of a commit: a name that outlasts the copy. */
  fixed_as?: string;
  query: string;
  limit: number;
  sources?: LinesRequest;
  /** The caller would rather have no passages than wait for a large index to be built. */
  can_search?: boolean;
}

/** The workspace's passages, and the best lines of the run's sources. */
export type Ranked = Ranking & { lines: SourceLine[] };

export interface Ranker {
  rank(request: RankRequest): Promise<Ranked>;
  close(): Promise<void>;
}

/** The indexes of the workspaces that were used last, in the calling thread. */
export class Indexes implements Ranker {
  /** By root, in order of use. */
  private readonly indexes = new Map<string, WorkspaceIndex>();

  private readonly sourceIndexes = new LRUCache<
    string,
    SourceIndex,
    LinesRequest
  >({
    max: MAX_INDEXED_RUNS,
    memoMethod: (_root, _stale, { context }) => new SourceIndex(context),
  });

  /** `helper` is the program of a thread that shares a long build. */
  constructor(
    private readonly options: IndexOptions,
    private readonly helper?: URL,
  ) {}

  async rank(request: RankRequest): Promise<Ranked> {
    const { sources, limit, can_search } = request;
    const { lines, query, skips } = sources
      ? await this.sourceIndexes
          .memo(sources.root, { context: sources })
          .rank(sources.named, request.query, limit)
      : { lines: [], query: request.query, skips: [] };
    const index = this.use(request);
    const whole = index.rank(query, limit).finally(() => this.evict());
    const ranking = await (can_search ? index.unlessBuilding(whole) : whole);
    return { ...ranking, lines, skips: [...skips, ...ranking.skips] };
  }

  async close(): Promise<void> {
    await Promise.all([...this.indexes.values()].map((index) => index.close()));
    this.indexes.clear();
  }

  private use({ root, fixed_as }: RankRequest): WorkspaceIndex {
    const { saving } = this.options;
    const index =
      this.indexes.get(root) ??
      new WorkspaceIndex(root, {
        is_fixed: fixed_as !== undefined,
        saved: saving && new SavedIndex(saving, fixed_as ?? root),
        helper: this.helper,
      });
    this.indexes.delete(root);
    this.indexes.set(root, index);
    return index;
  }

  private evict(): void {
    let bytes = sum([...this.indexes.values()], (index) => index.bytes);
    for (const [root, index] of [...this.indexes].slice(0, -1)) {
      if (bytes <= this.options.max_bytes) return;
      if (index.isBusy) continue;
      bytes -= index.bytes;
      this.indexes.delete(root);
      void index.close();
    }
  }
}
