import { Bus } from '@inquest/bus';
import {
  EvidenceRequest,
  pinWorkspace,
  resolveWorkspace,
  type RunOptions,
  type WorkspaceRef,
} from '@inquest/contracts';
import { INCLUDED_FOLDER, isUnder, withMore } from '@inquest/rules/evidence';
import { Folds } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { registeredWorkspace } from '../workspaces/registered';
import { blame } from './blame';

/** What a run takes over where its request names nothing else. */
export interface Predecessor {
  /** Of a run that this one goes on from: the same commits and copies. */
  continued?: WorkspaceRef;
  /** Of the session's last run: the same repositories, included files and `since`, as they are now. */
  previous?: WorkspaceRef;
}

/** Settles what a run may read. */
@Injectable()
export class RunEvidence {
  constructor(
    private readonly folds: Folds,
    private readonly bus: Bus,
  ) {}

  async workspace(id: string, field = 'workspace_id'): Promise<WorkspaceRef> {
    const ref = await registeredWorkspace(this.folds, id).catch(blame(field));
    // The folder may have gone, or left the allowed roots, since it was registered.
    await this.bus.call(resolveWorkspace, ref).catch(blame(field));
    return ref;
  }

  /** It uses up the uploads, so it comes after the other checks of the request. */
  async pinned(
    first: WorkspaceRef,
    scope: string,
    options: RunOptions & { problem?: string },
    { continued, previous }: Predecessor,
  ): Promise<WorkspaceRef> {
    const { since, sources, more_workspace_ids, problem } = options;
    const kept = (continued ?? previous)?.more?.map(({ id }) => id) ?? [];
    // Inherited citations name their repositories, so a continued run only adds to them.
    const ids = continued
      ? [...kept, ...(more_workspace_ids ?? [])]
      : (more_workspace_ids ?? kept);
    const further = await Promise.all(
      ids.map((id) => this.workspace(id, 'more_workspace_ids')),
    );
    const included = previous?.sources?.filter(
      ({ name }) => sources?.length !== 0 && isUnder(INCLUDED_FOLDER, name),
    );
    return this.bus
      .call(pinWorkspace, {
        ...EvidenceRequest.parse(options),
        workspace: withMore(first, further),
        scope,
        problem,
        since: since ?? (continued ? undefined : previous?.since),
        earlier: continued ?? {
          id: first.id,
          sources: included,
          times: included?.length ? previous?.times : undefined,
        },
      })
      .catch(blame('workspace_id'));
  }
}
