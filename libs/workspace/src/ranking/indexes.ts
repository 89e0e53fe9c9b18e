import type { SourceLine } from '@inquest/ranking';
import { LRUCache } from 'lru-cache';
import { SourceIndex, type LinesRequest } from '../included/source-index';
import { WorkspaceIndex, type Ranking } from './workspace-index';

const MAX_INDEXED_WORKSPACES = 8;

export interface RankRequest {
  root: string;
  query: string;
  limit: number;
  sources?: LinesRequest;
}

/** The workspace's passages, and the best lines of the run's sources. */
export type Ranked = Ranking & { lines: SourceLine[] };

export interface Ranker {
  rank(request: RankRequest): Promise<Ranked>;
  close(): Promise<void>;
}

/** The indexes of the workspaces that were used last, in the calling thread. */
export class Indexes implements Ranker {
  private readonly indexes = new LRUCache<string, WorkspaceIndex>({
    max: MAX_INDEXED_WORKSPACES,
    memoMethod: (root) => new WorkspaceIndex(root),
    dispose: (index) => void index.close(),
  });

  private readonly sourceIndexes = new LRUCache<
    string,
    SourceIndex,
    LinesRequest
  >({
    max: MAX_INDEXED_WORKSPACES,
    memoMethod: (_root, _stale, { context }) => new SourceIndex(context),
  });

  async rank({
    root,
    sources,
    limit,
    ...request
  }: RankRequest): Promise<Ranked> {
    const { lines, query, skips } = sources
      ? await this.sourceIndexes
          .memo(sources.root, { context: sources })
          .rank(sources.named, request.query, limit)
      : { lines: [], query: request.query, skips: [] };
    const ranking = await this.indexes.memo(root).rank(query, limit);
    return { ...ranking, lines, skips: [...skips, ...ranking.skips] };
  }

  async close(): Promise<void> {
    await Promise.all([...this.indexes.values()].map((index) => index.close()));
    this.indexes.clear();
  }
}
