import type { Artifact } from '@inquest/contracts';
import {
  analysePassages,
  FileIndex,
  parseQuery,
  rankPassages,
  repositoryMap,
} from '@inquest/core';
import { toArtifact } from '../files/source';
import { isDenied, Tree } from '../files/tree';
import { FolderSync } from './folder-sync';

/** Passages are ranked within at least this many of the best files. */
const MIN_CANDIDATES = 20;

export interface Ranking {
  passages: { artifact: Artifact; score: number }[];
  map: string;
}

/** One workspace's index. It picks the files; their passages always come fresh from the disk. */
export class WorkspaceIndex {
  private readonly index = new FileIndex();
  private readonly sync: FolderSync;
  private map = { revision: -1, text: '' };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly root: string) {
    this.sync = new FolderSync(root, this.index);
  }

  rank(query: string, limit: number): Promise<Ranking> {
    const ranking = this.queue.then(async () => {
      await this.sync.refresh();
      return { passages: this.passages(query, limit), map: this.currentMap() };
    });
    // A fault reaches the caller through `ranking`; a failed sweep stays due.
    this.queue = ranking.then(() => this.sync.sweepIfDue()).catch(() => {});
    return ranking;
  }

  async close(): Promise<void> {
    await this.queue;
    this.sync.close();
  }

  private passages(query: string, limit: number): Ranking['passages'] {
    const tree = new Tree(this.root);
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
    return rankPassages(candidates, weights)
      .slice(0, limit)
      .map(({ file, score, ...span }) => ({
        artifact: toArtifact(file.source, span),
        score: Number(score.toPrecision(4)),
      }));
  }

  private currentMap(): string {
    const { revision } = this.index;
    if (this.map.revision !== revision)
      this.map = { revision, text: repositoryMap(this.index.paths) };
    return this.map.text;
  }
}
