import { currentIdentity } from '@inquest/access';
import { Bus } from '@inquest/bus';
import {
  checkDestinations,
  Refused,
  unlessDeleted,
  type ChallengeSpec,
  type Destination,
  type FiringAlert,
  type Idempotency,
  type RunOptions,
  type RunSettings,
  type RunSpec,
  type StartRunBody,
  type WorkspaceRef,
} from '@inquest/contracts';
import { modeRefusal, runs, runSpecOf } from '@inquest/rules/run';
import { sessions, summaryOf, type Session } from '@inquest/rules/session';
import { overlay, runSettings } from '@inquest/rules/workspace';
import { Folds, Streams } from '@inquest/service';
import { currentTrace, traceIdOf } from '@inquest/telemetry';
import { Injectable } from '@nestjs/common';
import { newId } from '../ids';
import { Recall } from '../memory/recall';
import { savedConfig } from '../workspaces/saved-config';
import { Continuations } from './continuations';
import { KeptProblems } from './kept-problems';
import { ModelResolver } from './model-resolver';
import { RunEvidence } from './run-evidence';
import { RunLiveSources } from './run-live-sources';

/** What a session's message, a challenge or an alert adds to a request. */
interface RunExtras {
  destinations?: Destination[];
  author_id?: string;
  is_reserved?: boolean;
  is_held?: boolean;
  /** Those that the reserved message began with. */
  settings?: RunSettings;
  challenge?: ChallengeSpec;
  alert?: FiringAlert;
}

/** Starts every run but a restart. Everything that it names is resolved before anything is recorded. */
@Injectable()
export class RunRequests {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly bus: Bus,
    private readonly models: ModelResolver,
    private readonly continuations: Continuations,
    private readonly evidence: RunEvidence,
    private readonly live: RunLiveSources,
    private readonly recall: Recall,
    private readonly kept: KeptProblems,
  ) {}

  async start(
    run_id: string,
    asked: StartRunBody,
    idempotency?: Idempotency,
    {
      settings: reserved,
      destinations: added = [],
      challenge,
      alert,
      ...extras
    }: RunExtras = {},
  ): Promise<void> {
    const body = await this.continuations.complete(asked);
    const session_id = body.session_id ?? newId('session', run_id);
    const registered = await this.evidence.workspace(body.workspace_id);
    const settings = reserved ?? (await this.settings(registered.id, body));
    const refusal = modeRefusal(asked, settings.mode);
    if (refusal) throw new Refused(refusal);
    const destinations = [...(body.deliver_to ?? []), ...added];
    if (destinations.length > 0)
      await this.bus.call(checkDestinations, { destinations });

    const session = body.session_id
      ? (await this.folds.load(sessions, session_id)).state
      : undefined;
    const finished = session && (await this.finishedRun(session));
    const continued = await this.continuations.workspaceOf(body);
    const names = await this.live.choose(registered, body, continued);
    const pinned = await this.evidence.pinned(registered, run_id, body, {
      continued,
      previous: challenge ? undefined : finished?.workspace,
    });
    const workspace = await this.live.add(pinned, run_id, {
      names,
      body,
      continued,
      alert,
    });

    const { actor } = currentIdentity();
    const { traceparent } = currentTrace();
    const spec: RunSpec = {
      session_id,
      workspace,
      problem: body.problem,
      inheritance: await this.continuations.inheritance(body, workspace),
      follow_up: await this.continuations.followUp(body, workspace),
      postmortem: body.postmortem,
      challenge,
      // A challenge is a fresh look, whatever the last one found, and a follow-up has the claims.
      earlier_summary:
        (challenge ?? body.follow_up_to) ? undefined : finished?.summary,
      settings,
      memory:
        body.memory === false
          ? undefined
          : { recalled: await this.recall.hintsFor(workspace, body.problem) },
      capture: body.capture,
      tools: body.tools,
      plain: body.plain,
      actor,
      trace_id: traceIdOf(traceparent),
    };
    await this.streams.execute(
      sessions,
      session_id,
      {
        type: 'RequestRun',
        run_id,
        spec,
        destinations,
        finished_run_id: finished?.id,
        ...extras,
      },
      idempotency,
    );
    if (session) await this.kept.deleteIfReleased(session);
  }

  /** A snapshot of the request's choices, laid over the workspace's saved ones. */
  async settings(
    workspace_id: string,
    options: RunOptions,
  ): Promise<RunSettings> {
    const config = await savedConfig(this.folds, workspace_id);
    const chosen = overlay(config.settings, options);
    return runSettings(chosen, await this.models.resolve(chosen));
  }

  /** A run that has ended stays ended, so this cannot go out of date before it is used. */
  private async finishedRun({
    run_ids,
  }: Session): Promise<
    { id: string; summary?: string; workspace?: WorkspaceRef } | undefined
  > {
    const id = run_ids.at(-1);
    if (!id) return undefined;
    const run = await this.folds.load(runs, id).catch(unlessDeleted);
    // Only a finished run can have been deleted.
    if (!run) return { id };
    // After `restart`, the session's next run is already spoken for.
    if (run.state.next_run_id) return undefined;
    return (
      run.state.report && {
        id,
        summary: summaryOf(run.state),
        workspace: runSpecOf(run.state).workspace,
      }
    );
  }
}
