import { Bus } from '@inquest/bus';
import {
  isOutage,
  isRefusal,
  Refused,
  reserveTokens,
  type Admission,
} from '@inquest/contracts';
import { Models } from '@inquest/models';
import {
  attempts,
  hasFinalReply,
  nextAction,
  specOf,
  termsOf,
  type Action,
  type Attempt,
} from '@inquest/rules/attempt';
import { admissionOf, budgets, type Budget } from '@inquest/rules/budget';
import { Folds, ServiceContext, Streams } from '@inquest/service';
import { Workspaces } from '@inquest/workspace';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Recorder } from '../capture/recorder';
import { ExecutorSettings } from '../settings';
import { ActionTelemetry } from '../telemetry/action-telemetry';
import { Journal } from './journal';
import { queuedAttempts, type Lease } from './queue';

const OUTAGE_RETRY_MS = 250;
/** An attempt that keeps killing its executor must not go on to kill them all. */
const MAX_TAKEOVERS = 4;
/** How long a final reply may wait, unsaved, for the check that ends its round. */
const UNSAVED_REPLY_MS = 1000;

type Request = Extract<Action, { type: 'request' }>;

export interface Signals {
  /** Ends waits, but not a request in flight or the saving of its reply. */
  leave: AbortSignal;
  abandon: AbortSignal;
  /** Gives the slot up, which aborts `leave`. */
  stepAside: () => void;
}

/** Does what the pure agent loop asks for, and journals it. */
@Injectable()
export class Agents {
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
  ) {}

  async run(lease: Lease, signals: Signals): Promise<void> {
    const { attempt_id, round, epoch, claimed_at } = lease;
    // Before the first claim nothing but a cancel can have happened, and the first append finds that.
    const stored =
      epoch === 1 && round === 1
        ? this.folds.cached(attempts, attempt_id)
        : undefined;
    const { state } =
      stored ??
      (await throughOutages(
        () => this.folds.load(attempts, attempt_id),
        signals.leave,
      ));
    const journal = new Journal(
      state,
      { round, epoch, claimed_at },
      async (commands) => {
        const save = () =>
          this.streams.execute(queuedAttempts, attempt_id, commands);
        return (await throughOutages(save, signals.abandon)).state;
      },
    );
    journal.note({ type: 'ClaimAttempt' });
    // A takeover shuts the old owner out before it does anything else.
    if (state.claimed) await journal.save();
    else this.telemetry.firstClaim(lease);
    try {
      if (lease.takeovers > MAX_TAKEOVERS) {
        const message = `${lease.takeovers} executors died or stalled while they worked on it.`;
        throw new Refused({ code: 'internal_error', message });
      }
      while (journal.isOurs && !signals.leave.aborted) {
        await this.perform(
          nextAction(journal.attempt, Date.now()),
          journal,
          signals,
        );
      }
    } catch (error) {
      if (isRefusal(error, 'stale_epoch')) return;
      if (!signals.leave.aborted) return this.breakOff(journal, error);
    }
    await journal.save();
  }

  private async perform(
    action: Action,
    journal: Journal,
    signals: Signals,
  ): Promise<void> {
    // A run's sources come from the database.
    const patiently = <Result>(read: () => Promise<Result>) =>
      throughOutages(read, signals.leave);
    switch (action.type) {
      case 'rank': {
        const passages = await this.telemetry.ranking(() =>
          patiently(() =>
            this.workspaces.handOver(
              action.workspace,
              action.query,
              action.limit,
            ),
          ),
        );
        return journal.note({ type: 'RecordPassages', ...passages });
      }
      case 'run_tools': {
        const results = await Promise.all(
          action.calls.map((call) =>
            this.telemetry.tool(call, () =>
              patiently(() => this.workspaces.runTool(action.workspace, call)),
            ),
          ),
        );
        return journal.note({ type: 'RecordToolResults', results });
      }
      case 'wait':
        return sleep(action.duration_ms, undefined, { signal: signals.leave });
      case 'request':
        return this.request(action, journal, signals);
      case 'recheck': {
        const checking = patiently(() =>
          this.workspaces.check(action.workspace, action.citations),
        );
        const isQuick = await Promise.race([
          checking,
          sleep(UNSAVED_REPLY_MS, false, { ref: false }),
        ]);
        if (!isQuick) await journal.save();
        const rechecked = await checking;
        return journal.save({
          type: 'FinishRound',
          outcome: { ...action.outcome, rechecked },
        });
      }
      case 'finish':
        return journal.save({ type: 'FinishRound', outcome: action.outcome });
    }
  }

  private async request(
    action: Request,
    journal: Journal,
    signals: Signals,
  ): Promise<void> {
    const { leave, abandon } = signals;
    const { request_id, estimate_tokens, hurried } = action;
    const admission = await this.telemetry.reservation(action, () =>
      throughOutages(
        () => this.reserve(journal.attempt, action, signals),
        leave,
      ),
    );
    if (admission.status === 'ended')
      throw new Refused({
        code: 'stale_epoch',
        message: `${request_id} has been given up.`,
      });
    if (admission.status === 'queued' || leave.aborted) return;
    if (admission.status === 'refused')
      return journal.note({
        type: 'RecordShortfall',
        shortfall: admission.shortfall,
      });
    if (admission.tokens < estimate_tokens) {
      // An earlier owner reserved this request, and composed it shorter.
      const shortfall = {
        limit: 'max_tokens',
        available_tokens: admission.tokens,
      } as const;
      return journal.note({ type: 'RecordShortfall', shortfall });
    }
    await journal.save({
      type: 'SendRequest',
      request_id,
      estimate_tokens,
      hurried,
    });
    const { attempt } = journal;
    const outcome = await this.telemetry.request(attempt, action, abandon, () =>
      this.models.send(
        termsOf(attempt).model,
        action.request,
        abandon,
        this.recorder.tap(attempt, request_id),
      ),
    );
    if (abandon.aborted && !outcome.usage) return;
    journal.note({ type: 'RecordOutcome', request_id, outcome });
    // A final reply is saved with the end of its round, which follows at once.
    if (!hasFinalReply(journal.attempt)) await journal.save();
  }

  private async reserve(
    attempt: Attempt,
    { request_id, estimate_tokens }: Request,
    { leave, stepAside }: Signals,
  ): Promise<Admission> {
    const { budget_id } = specOf(attempt);
    const terms = termsOf(attempt).budget;
    const admission = await this.bus.call(reserveTokens, {
      budget_id,
      request_id,
      tokens: estimate_tokens,
      terms,
    });
    if (admission.status !== 'queued') return admission;
    const hasHadTurn = (budget: Budget) =>
      admissionOf(budget, request_id).status !== 'queued';
    // The tokens may be held by an attempt that lost its executor, and that needs this very slot.
    const patience = setTimeout(stepAside, this.settings.lease_ms);
    const { state } = await this.folds
      .waitFor(budgets, budget_id, hasHadTurn, leave)
      .finally(() => clearTimeout(patience));
    return admissionOf(state, request_id);
  }

  private breakOff(journal: Journal, error: unknown): Promise<void> {
    if (!(error instanceof Refused))
      this.context.log.error(
        { err: error, attempt_id: journal.attempt.id },
        'An attempt broke',
      );
    const message =
      error instanceof Refused
        ? error.message
        : "A fault in inquest; the executor's log has the cause.";
    return journal.save({
      type: 'FinishRound',
      outcome: { kind: 'broken', message },
    });
  }
}

async function throughOutages<Result>(
  work: () => Promise<Result>,
  until: AbortSignal,
): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || until.aborted) throw error;
      await sleep(OUTAGE_RETRY_MS);
    }
  }
}
