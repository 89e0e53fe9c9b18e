import { Answers } from '@inquest/bus';
import {
  MAX_INCLUDED_BYTES,
  pinWorkspace,
  TimeRequest,
  type InputOf,
  type RepositoryRef,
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
  repositoriesOf,
  withMore,
} from '@inquest/rules/evidence';
import { pastIncludeLimit } from '@inquest/unpack';
import { Workspaces } from '@inquest/workspace';
import { Controller } from '@nestjs/common';
import { storeGiven } from './given-sources';
import { onsetHint } from './onset-hint';

/** Fixes what a run may read at the moment that it starts. */
@Controller()
export class PinningController {
  constructor(
    private readonly store: EventStore,
    private readonly workspaces: Workspaces,
  ) {}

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
    const workspace = await this.pinned(input.workspace, ref, earlier);
    const times = {
      near: Date.now(),
      ...earlier?.times,
      ...TimeRequest.parse(input),
    };
    const changes = since
      ? await this.workspaces.locations.saveChanges(
          workspace,
          { since, timezone: times.timezone },
          (name, content) =>
            this.store.sources.save(name, withinLimit(content, since), scope),
        )
      : { since: earlier?.since, saved: await carried(CHANGES_FOLDER) };
    // Last, so that a mistyped ref does not use up the uploads.
    const named = sources ? await storeGiven(this.store, sources, scope) : [];
    const all = [
      ...changes.saved,
      ...(await carried(INCLUDED_FOLDER, named)),
      ...named,
    ];
    if (sum(all, ({ bytes }) => bytes) > MAX_INCLUDED_BYTES)
      throw pastIncludeLimit('The sources add up', 'sources');
    return all.length > 0
      ? { ...workspace, since: changes.since, sources: all, times, onset }
      : workspace;
  }

  /** `ref` is the first repository's. Without one, each stays at the commit that the earlier run read. */
  private async pinned(
    workspace: WorkspaceRef,
    ref: string | undefined,
    earlier: WorkspaceRef | undefined,
  ): Promise<WorkspaceRef> {
    const pin = async (repository: RepositoryRef, asked?: string) => {
      const { commit } =
        (earlier &&
          repositoriesOf(earlier).find(({ id }) => id === repository.id)) ??
        {};
      const { id, git_url } = repository;
      return git_url && commit && asked === undefined
        ? { id, git_url, commit }
        : this.workspaces.locations.pin(repository, asked ?? commit);
    };
    const [first, further] = await Promise.all([
      pin(workspace, ref),
      Promise.all((workspace.more ?? []).map((repository) => pin(repository))),
    ]);
    return withMore(first, further);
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
