import { Bus } from '@inquest/bus';
import { reserveTokens, type Admission } from '@inquest/contracts';
import { Models } from '@inquest/models';
import {
  attempts,
  driveAttempt,
  specOf,
  termsOf,
  type Attempt,
  type Backoff,
  type Effects,
  type HeldSlot,
  type RequestAction,
} from '@inquest/rules/attempt';
import { admissionOf, budgets, type Budget } from '@inquest/rules/budget';
import { Folds, ServiceContext, Streams } from '@inquest/service';
import { Workspaces } from '@inquest/workspace';
import { Injectable } from '@nestjs/common';
import { Recorder } from '../capture/recorder';
import { ExecutorSettings } from '../settings';
import { ActionTelemetry } from '../telemetry/action-telemetry';
import type { Lease } from './queue';
import { queuedAttempts } from './queued-attempts';
import { Stalls } from './stalls';

type Signals = Pick<HeldSlot, 'leave' | 'abandon' | 'stepAside'>;

/** Gives the driver of attempts its real effects. */
@Injectable()
export class Agents {
  private readonly backoffs = new Map<string, Backoff>();

  constructor(
    private readonly context: ServiceContext,
    private readonly settings: ExecutorSettings,
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly bus: Bus,
    private readonly models: Models,
    private readonly workspaces: Workspaces,
    private readonly telemetry: ActionTelemetry,
    private readonly recorder: Recorder,
    private readonly stalls: Stalls,
  ) {}

  run(lease: Lease, signals: Signals): Promise<void> {
    const { round, epoch, claimed_at, takeovers } = lease;
    return driveAttempt(this.effects(lease, signals), {
      ...signals,
      claim: { round, epoch, claimed_at },
      lease_ms: this.settings.lease_ms,
      max_wait_ms: this.settings.max_wait_ms,
      takeovers,
    });
  }

  private effects(lease: Lease, signals: Signals): Effects {
    const { abandon, leave } = signals;
    const { attempt_id } = lease;
    const { telemetry, workspaces } = this;
    return {
      now: Date.now,
      after(delay_ms, act) {
        const timer = setTimeout(act, delay_ms);
        return () => clearTimeout(timer);
      },
      stalls: () => this.stalls.all(),
      backoffs: this.backoffs,
      load: () => this.load(lease),
      append: async (commands) =>
        (await this.streams.execute(queuedAttempts, attempt_id, commands))
          .state,
      toolsFor: (workspace) => workspaces.toolsFor(workspace),
      handOver: (...request) =>
        telemetry.ranking(() => workspaces.handOver(...request)),
      runTool: (workspace, call) =>
        telemetry.tool(call, workspaces.toolsFor(workspace), () =>
          workspaces.runTool(workspace, call, leave),
        ),
      recheck: (workspace, citations) =>
        workspaces.check(workspace, citations, { quick: true }),
      reserve: (attempt, action, onQueued) =>
        telemetry.reservation(action, () =>
          this.reserve(attempt, action, onQueued, signals),
        ),
      send: (attempt, action) =>
        telemetry.request(attempt, action, abandon, () =>
          this.models.send(
            termsOf(attempt).model,
            action.request,
            abandon,
            this.recorder.tap(attempt, action.request_id),
          ),
        ),
      reportBug: (err) =>
        this.context.log.error({ err, attempt_id }, 'An attempt broke'),
    };
  }

  private async load(lease: Lease): Promise<Attempt> {
    const { attempt_id, round, epoch } = lease;
    // Before the first claim nothing but a cancel can have happened, and the first append finds that.
    const cached =
      epoch === 1 && round === 1
        ? this.folds.cached(attempts, attempt_id)
        : undefined;
    const { state } = cached ?? (await this.folds.load(attempts, attempt_id));
    if (!state.claimed && !state.wait) this.telemetry.firstClaim(lease);
    return state;
  }

  private async reserve(
    attempt: Attempt,
    { request_id, estimate_tokens }: RequestAction,
    onQueued: () => void,
    { leave, stepAside }: Signals,
  ): Promise<Admission> {
    const { budget_id } = specOf(attempt);
    const admission = await this.bus.call(reserveTokens, {
      budget_id,
      request_id,
      tokens: estimate_tokens,
      terms: termsOf(attempt).budget,
    });
    if (admission.status !== 'queued') return admission;
    if (admission.ask_again) {
      stepAside();
      return admission;
    }
    onQueued();
    const hasHadTurn = (budget: Budget) =>
      admissionOf(budget, request_id).status !== 'queued';
    const { state } = await this.folds.waitFor(
      budgets,
      budget_id,
      hasHadTurn,
      leave,
    );
    return admissionOf(state, request_id);
  }
}
