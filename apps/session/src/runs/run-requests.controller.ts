import { Answers, Bus } from '@inquest/bus';
import {
  isRefusal,
  Refused,
  resolveModel,
  resolveWorkspace,
  ROLES,
  startRun,
  type InputOf,
  type ModelBinding,
  type RunSettings,
  type StartRunBody,
  type WorkspaceRef,
} from '@inquest/contracts';
import {
  RUN_THINKING_MODE,
  runs,
  runSettings,
  sessions,
  workspaces,
} from '@inquest/core';
import { Folds, Streams } from '@inquest/service';
import { currentOrigin, traceIdOf } from '@inquest/telemetry';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';

/** Everything that a run names is resolved here, before anything is recorded. */
@Controller()
export class RunRequestsController {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly bus: Bus,
  ) {}

  @Answers(startRun)
  async start({ body, idempotency }: InputOf<typeof startRun>) {
    const run_id = newId('run', idempotency?.key);
    if (await this.streams.isRepeat(idempotency)) return { run_id };
    const session_id = body.session_id ?? newId('session', run_id);
    const workspace = await this.workspace(body.workspace_id);
    const settings = runSettings(body, await this.models(body));
    const { actor, traceparent } = currentOrigin();
    const spec = {
      session_id,
      workspace,
      problem: body.problem,
      settings,
      actor,
      trace_id: traceIdOf(traceparent),
    };
    const finished_run_id =
      body.session_id && (await this.finishedRun(session_id));
    await this.streams.execute(
      sessions,
      session_id,
      { type: 'RequestRun', run_id, spec, finished_run_id },
      idempotency,
    );
    return { run_id };
  }

  private async workspace(id: string): Promise<WorkspaceRef> {
    const { registered } = (await this.folds.load(workspaces, id)).state;
    if (!registered) {
      const message = `There is no workspace ${id}. Register one with POST /v1/workspaces.`;
      throw new Refused({
        code: 'workspace_missing',
        field: 'workspace_id',
        message,
      });
    }
    // The folder may have gone, or left the allowed roots, since it was registered.
    await this.bus
      .call(resolveWorkspace, registered.ref)
      .catch(blame('workspace_id'));
    return registered.ref;
  }

  private async models(body: StartRunBody): Promise<RunSettings['models']> {
    const { thinking_mode = RUN_THINKING_MODE, profile_id } = body;
    const resolved = new Map<string | undefined, ModelBinding>();
    const models: Partial<RunSettings['models']> = {};
    for (const role of ROLES) {
      const name = body.models?.[role] ?? body.model;
      const field = body.models?.[role] ? `models.${role}` : 'model';
      const model =
        resolved.get(name) ??
        (await this.bus
          .call(resolveModel, { name, thinking_mode, profile_id })
          .catch(blame(field)));
      resolved.set(name, model);
      models[role] = model;
    }
    return models as RunSettings['models'];
  }

  /** A run that has ended stays ended, so this cannot go out of date before it is used. */
  private async finishedRun(session_id: string): Promise<string | undefined> {
    const latest = (
      await this.folds.load(sessions, session_id)
    ).state.run_ids.at(-1);
    return latest && (await this.folds.load(runs, latest)).state.report
      ? latest
      : undefined;
  }
}

/** The executor knows what is wrong, but not which field of the request it came from. */
const blame = (field: string) => (error: unknown) => {
  const isCallers = isRefusal(
    error,
    'unknown_model',
    'model_required',
    'workspace_missing',
    'path_not_allowed',
  );
  throw isCallers ? new Refused({ ...error.refusal, field }) : error;
};
