import type {
  AttemptView,
  BudgetSummary,
  Interval,
  NodeView,
  ReservationView,
  RunView,
} from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import {
  activeSeconds,
  artifactsOf,
  attemptIdOf,
  spendOf,
  type Attempt,
} from '@inquest/rules/attempt';
import { totalsOf, type Budget, type Reservation } from '@inquest/rules/budget';
import { deliveryStatus, type Delivery } from '@inquest/rules/delivery';
import { timestamp } from '@inquest/text';
import { usedBy } from './funding';
import { currentPause } from './pauses';
import { matrixOf } from './quality/matrix';
import { gapsOf, requirementStates } from './report/coverage';
import { findingsOf } from './report/findings';
import { modelFor, modelsInUse, ROLE_OF } from './roles';
import {
  attemptIdFor,
  phaseOf,
  runSpecOf,
  settingsOf,
  type Job,
  type Node,
  type Run,
} from './state';

/** What other streams know that the run's own does not. A view of the past has none. */
export interface Overlay {
  budget?: Budget;
  /** The time that the jobs which are out have worked so far. */
  intervals?: Interval[];
  delivery?: Delivery;
}

export function runView(
  run: Run,
  version: number,
  { budget, intervals, delivery }: Overlay = {},
): RunView {
  const { session_id, workspace, trace_id, problem, settings, inheritance } =
    runSpecOf(run);
  const models = modelsInUse(run).map(
    ([role, { name }]) => [role, name] as const,
  );
  return {
    id: run.id,
    session_id,
    workspace_id: workspace.id,
    version,
    trace_id,
    created_at: timestamp(run.started_at),
    updated_at: timestamp(run.updated_at),
    problem,
    title: runSpecOf(run).challenge?.title,
    investigation_id: runSpecOf(run).challenge?.investigation_id,
    continue_from: inheritance?.run_id ?? null,
    follow_up_to: runSpecOf(run).follow_up?.run_id,
    mode: settings.mode,
    models: Object.fromEntries(models),
    phase: phaseOf(run),
    pause: currentPause(run),
    inputs: run.inputs,
    requirement_revision: run.requirement_revision,
    settings_revision: run.settings_revision,
    next_run_id: run.next_run_id ?? null,
    requirements: run.report?.requirements ?? requirementsSoFar(run),
    checks: run.checks,
    nodes: Object.values(run.nodes).map((node) => nodeView(run, node)),
    budget: budgetSummary(run, budget, intervals),
    report: run.report
      ? { ...run.report, delivery: delivery && deliveryStatus(delivery) }
      : null,
  };
}

function requirementsSoFar(run: Run) {
  const { claims } = findingsOf(run);
  return requirementStates(run, claims, gapsOf(run, claims));
}

function nodeView(run: Run, node: Node): NodeView {
  const {
    id,
    parent_id,
    question,
    status,
    requirement_ids,
    check_ids,
    depends_on,
    replans,
  } = node;
  const candidates = node.proposals.map(
    ({
      candidate,
      task,
      model,
      inherited = false,
      review = null,
      receipt = null,
    }) => ({
      ...candidate,
      role: ROLE_OF[task],
      model,
      inherited,
      review,
      receipt,
    }),
  );
  return {
    id,
    parent_id,
    question,
    status,
    requirement_ids,
    check_ids,
    depends_on,
    replans,
    reason: node.reason ?? null,
    candidates,
    matrix: matrixOf(run, node),
  };
}

/**
 * A job's result can reach the planner before its last settlement reaches the ledger, so the
 * ledger speaks for a job only once it has caught up with what the job reported.
 */
export function budgetSummary(
  run: Run,
  budget?: Budget,
  intervals?: Interval[],
): BudgetSummary {
  const byAttempt = new Map<string, Reservation[]>();
  for (const reservation of budget?.reservations.values() ?? []) {
    const attempt_id = attemptIdOf(reservation.request_id);
    byAttempt.set(attempt_id, [
      ...(byAttempt.get(attempt_id) ?? []),
      reservation,
    ]);
  }
  const totals = Object.values(run.jobs).map(({ id, status, spend }) => {
    const ledger = totalsOf(byAttempt.get(attemptIdFor(run, id)) ?? []);
    const hasCaughtUp =
      ledger.requests >= spend.requests &&
      (status === 'out' || ledger.held === 0);
    return hasCaughtUp
      ? ledger
      : {
          spent: spend.tokens,
          estimated: spend.estimated_tokens,
          held: 0,
          requests: spend.requests,
        };
  });
  const { jobs, seconds } = usedBy(run, intervals);
  return {
    limits: settingsOf(run).limits,
    jobs,
    requests: sum(totals, ({ requests }) => requests),
    active_seconds: seconds,
    tokens: {
      spent: sum(totals, ({ spent }) => spent),
      reserved: sum(totals, ({ held }) => held),
      estimated: sum(totals, ({ estimated }) => estimated),
    },
  };
}

export const reservationViews = (budget: Budget): ReservationView[] =>
  [...budget.reservations.values()]
    // A release that found nothing reserved is only a tombstone.
    .filter(({ status, tokens }) => status !== 'released' || tokens > 0)
    .map((reservation) => ({
      request_id: reservation.request_id,
      status: reservation.status,
      reserved_tokens: reservation.tokens,
      charged_tokens:
        reservation.status === 'settled' ? reservation.charged : 0,
      estimated: reservation.status === 'settled' && reservation.estimated,
    }));

export function attemptView(run: Run, job: Job, attempt: Attempt): AttemptView {
  const { outcome, requests } = attempt;
  return {
    id: attempt.id,
    job_id: job.id,
    node_id: job.node_id,
    role: ROLE_OF[job.task],
    task: job.task,
    model: (attempt.terms?.model ?? modelFor(run, job.task)).name,
    status: outcome?.kind ?? (attempt.claimed ? 'running' : 'queued'),
    rounds: job.round,
    epoch: attempt.epoch,
    spend: spendOf(requests),
    active_seconds: activeSeconds(attempt.intervals),
    tool_calls: requests.flatMap(({ calls }) =>
      calls.map(({ name, input }) => ({ name, input })),
    ),
    artifact_ids: attempt.spec ? artifactsOf(attempt).map(({ id }) => id) : [],
    reply: outcome?.kind === 'replied' ? outcome.text : null,
    fault: outcome && 'message' in outcome ? outcome.message : null,
  };
}
