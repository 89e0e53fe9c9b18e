import { Bus } from '@inquest/bus';
import {
  addLiveSources,
  liveNamesIn,
  requireLiveSources,
  type FiringAlert,
  type RunOptions,
  type WorkspaceRef,
} from '@inquest/contracts';
import { Folds } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { savedConfig } from '../workspaces/saved-config';

interface LiveRequest {
  names: string[];
  body: RunOptions & { problem?: string };
  /** Of the run that this one goes on from. */
  continued?: WorkspaceRef;
  alert?: FiringAlert;
}

/** Settles which live sources a run has, and has them pulled. */
@Injectable()
export class RunLiveSources {
  constructor(
    private readonly folds: Folds,
    private readonly bus: Bus,
  ) {}

  /** Those that the request names, or else the workspace. A continued run keeps what it has. */
  async choose(
    workspace: WorkspaceRef,
    { live }: RunOptions,
    continued?: WorkspaceRef,
  ): Promise<string[]> {
    const config = await savedConfig(this.folds, workspace.id);
    const saved = continued ? undefined : config.settings.live;
    const names = liveNamesIn(live ?? saved);
    if (names.length > 0)
      await this.bus.call(requireLiveSources, { workspace, names });
    return names;
  }

  async add(
    workspace: WorkspaceRef,
    scope: string,
    { names, body, continued, alert }: LiveRequest,
  ): Promise<WorkspaceRef> {
    if (names.length === 0 && !continued?.live) return workspace;
    const { problem, onset, timezone, date_order, live } = body;
    return this.bus.call(addLiveSources, {
      ...{ workspace, scope, names, continued, alert },
      ...{ problem, onset, timezone, date_order },
      may_ask: live === undefined || names.length > 0,
    });
  }
}
