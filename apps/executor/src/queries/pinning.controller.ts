import { Answers } from '@inquest/bus';
import {
  MAX_INCLUDED_BYTES,
  pinWorkspace,
  Refused,
  TimeRequest,
  type InputOf,
  type StoredSource,
  type WorkspaceRef,
} from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import { sum } from '@inquest/prelude';
import {
  CHANGES_FOLDER,
  collide,
  INCLUDED_FOLDER,
  isUnder,
} from '@inquest/rules/evidence';
import { ServiceContext } from '@inquest/service';
import { pastIncludeLimit } from '@inquest/unpack';
import { Workspaces } from '@inquest/workspace';
import { Controller, OnApplicationBootstrap } from '@nestjs/common';
import { storeGiven } from './given-sources';
import { onsetHint } from './onset-hint';

const SWEEP_EVERY_MS = 60_000;

/** Fixes what a run may read at the moment that it starts. */
@Controller()
export class PinningController implements OnApplicationBootstrap {
  constructor(
    private readonly context: ServiceContext,
    private readonly store: EventStore,
    private readonly workspaces: Workspaces,
  ) {}

  onApplicationBootstrap(): void {
    void this.context.repeat('Expiring sources', SWEEP_EVERY_MS, async () => {
      await this.workspaces.locations.cache.sweep();
      await this.store.sources.expire();
    });
  }

  @Answers(pinWorkspace)
  async pin(input: InputOf<typeof pinWorkspace>): Promise<WorkspaceRef> {
    const { scope, ref, since, sources, earlier } = input;
    const onset = onsetHint(input.onset, input.problem) ?? earlier?.onset;
    const carried = (folder: string, anew: StoredSource[] = []) =>
      Promise.all(
        (earlier?.sources ?? [])
          .filter(
            ({ name }) =>
              isUnder(folder, name) &&
              !anew.some((it) => collide(it.name, name)),
          )
          .map((source) => this.store.sources.copy(source, scope)),
      );
    const commit =
      ref === undefined && earlier?.id === input.workspace.id && earlier.commit;
    const workspace = commit
      ? { ...input.workspace, commit }
      : await this.atCommit(input.workspace, ref);
    const changes = since
      ? await this.workspaces.locations.saveChanges(
          workspace,
          since,
          (name, content) =>
            this.store.sources.save(name, withinLimit(content, since), scope),
        )
      : await carried(CHANGES_FOLDER);
    // Last, so that a mistyped ref does not use up the uploads.
    const named = sources ? await storeGiven(this.store, sources, scope) : [];
    const all = [
      ...changes,
      ...(await carried(INCLUDED_FOLDER, named)),
      ...named,
    ];
    if (sum(all, ({ bytes }) => bytes) > MAX_INCLUDED_BYTES)
      throw pastIncludeLimit('The sources add up', 'sources');
    const times = {
      near: Date.now(),
      ...earlier?.times,
      ...TimeRequest.parse(input),
    };
    return all.length > 0
      ? { ...workspace, sources: all, times, onset }
      : workspace;
  }

  private async atCommit(workspace: WorkspaceRef, ref: string | undefined) {
    const { git_url } = workspace;
    if (git_url) {
      const commit = await this.workspaces.locations.commitOf(git_url, ref);
      return { ...workspace, commit };
    }
    if (ref === undefined) return workspace;
    throw new Refused({
      code: 'invalid_input',
      field: 'ref',
      message: `A ref needs a workspace with a git URL; a folder is read as it is. Check out ${ref} there, or give a git URL.`,
    });
  }
}

async function* withinLimit(changes: AsyncIterable<Buffer>, since: string) {
  let total = 0;
  for await (const bytes of changes) {
    total += bytes.length;
    if (total > MAX_INCLUDED_BYTES)
      throw pastIncludeLimit(`The changes since ${since} come`, 'since');
    yield bytes;
  }
}
