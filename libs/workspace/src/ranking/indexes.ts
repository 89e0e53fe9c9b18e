import { LRUCache } from 'lru-cache';
import { WorkspaceIndex, type Ranking } from './workspace-index';

const MAX_INDEXED_WORKSPACES = 8;

export interface RankRequest {
  root: string;
  query: string;
  limit: number;
}

export interface Ranker {
  rank(request: RankRequest): Promise<Ranking>;
  close(): Promise<void>;
}

/** The indexes of the workspaces that were used last, in the calling thread. */
export class Indexes implements Ranker {
  private readonly indexes = new LRUCache<string, WorkspaceIndex>({
    max: MAX_INDEXED_WORKSPACES,
    memoMethod: (root) => new WorkspaceIndex(root),
    dispose: (index) => void index.close(),
  });

  rank({ root, query, limit }: RankRequest): Promise<Ranking> {
    return this.indexes.memo(root).rank(query, limit);
  }

  async close(): Promise<void> {
    await Promise.all([...this.indexes.values()].map((index) => index.close()));
    this.indexes.clear();
  }
}
