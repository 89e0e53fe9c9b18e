import type { LiveRef, StoredSource } from '@inquest/contracts';
import { ASKED_FOLDER, isUnder } from '@inquest/rules/evidence';
import type { SnapshotFiles } from '../included/snapshot-files';
import { SnapshotSource } from '../included/snapshot-source';
import { Misuse } from '../sources/misuse';
import { Source, type Scope } from '../sources/source';

/** The executor's way to live sources. Their addresses and credentials stay behind it. */
export interface LiveAccess {
  /** Stores the reply with the run, and gives its path. */
  ask(
    live: LiveRef,
    question: { source: string; query: string; signal?: AbortSignal },
  ): Promise<string>;
  replies(live: LiveRef): Promise<StoredSource[]>;
}

type WithSnapshots = <Result>(
  sources: StoredSource[],
  work: (files: SnapshotFiles) => Promise<Result>,
) => Promise<Result>;

/**
 * What a run's agents have asked of its live sources. It grows while the run goes on, so it is in
 * no table and in no search of everything: either would make earlier citations stale.
 */
export class AskedSource implements Source {
  constructor(
    private readonly live: LiveRef,
    private readonly access: LiveAccess,
    private readonly withSnapshots: WithSnapshots,
  ) {}

  ask(source: string, query: string, signal?: AbortSignal): Promise<string> {
    return this.access.ask(this.live, { source, query, signal });
  }

  owns(path: string): boolean {
    return isUnder(ASKED_FOLDER, path);
  }

  read(path: string, line: number) {
    return this.under(path, (source) =>
      Promise.resolve(source.read(path, line)),
    );
  }

  list(scope: Scope) {
    return this.under(scope.path, (source) => source.list(scope));
  }

  search(scope: Scope, pattern: string[], limit: number) {
    return this.under(scope.path, (source) =>
      source.search(scope, pattern, limit),
    );
  }

  private async under<Result>(
    path: string,
    work: (source: SnapshotSource) => Promise<Result>,
  ): Promise<Result> {
    const all = await this.access.replies(this.live);
    const replies = all.filter(({ name }) => isUnder(path, name));
    if (replies.length === 0)
      throw new Misuse(`This run has no reply at ${path}.`);
    return this.withSnapshots(replies, (files) =>
      work(new SnapshotSource(files)),
    );
  }
}
