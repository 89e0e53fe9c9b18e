import type { Interval, NodeView, RunView } from '@inquest/contracts';
import type { Budget } from '@inquest/rules/budget';
import { deliveryStatus, type Delivery } from '@inquest/rules/delivery';
import { timestamp } from '@inquest/text';
import { budgetSummary } from './budget-view';
import { currentPause } from './pauses';
import { matrixOf } from './quality/matrix';
import { gapsOf, requirementStates } from './report/coverage';
import { findingsOf } from './report/findings';
import { modelsInUse, ROLE_OF } from './roles';
import { phaseOf, runSpecOf, type Node, type Run } from './state';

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
