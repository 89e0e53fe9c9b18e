import type { NodeStatus, RunEvent, TaskName } from '@inquest/contracts';
import { challengeRequirements } from './challenge/run';
import { evolveRun } from './evolve';
import { skipPlanning } from './follow-up/follow-up';
import { exhaustedLimit, fund } from './funding';
import {
  isSettled,
  liveChildrenOf,
  offeringsBelow,
  unsettledNodes,
} from './graph';
import { hasRival, tasksAhead, tasksAt } from './modes';
import { assembleReport, citationsToReport } from './report/assemble';
import {
  isBaseline,
  jobsOut,
  nodeOf,
  ROOT_ID,
  settingsOf,
  type Node,
  type Run,
} from './state';
import { awaitsChoice } from './steering/inputs';
import { limitReached } from './stop';
import { giveUp, leaveUnresolved } from './tasks/task';

/** Work that finishes a node comes before work that opens one. */
const BY_URGENCY: NodeStatus[] = [
  'verifying',
  'correcting',
  'composing',
  'reviewing_plan',
  'ready',
  'planning',
];

/** The given events, and everything that follows from them until the run has to wait again. */
export function advance(run: Run, given: RunEvent[], now: number): RunEvent[] {
  const events = [...given];
  run = given.reduce(
    (state, event) => evolveRun(state, { ...event, at: now }),
    run,
  );
  for (let event = consequence(run); event; event = consequence(run)) {
    events.push(event);
    run = evolveRun(run, { ...event, at: now });
  }
  return events;
}

function consequence(run: Run): RunEvent | undefined {
  if (run.report) return undefined;
  if (run.stop) {
    // With citations to compare with the disk, the report waits for `FinishRun`.
    return citationsToReport(run).length > 0
      ? undefined
      : { type: 'RunFinished', report: assembleReport(run, []) };
  }
  if (isSettled(nodeOf(run, ROOT_ID)) && !awaitsChoice(run))
    return { type: 'RunStopped', cause: 'settled' };
  if (isBaseline(run) && nodeOf(run, ROOT_ID).status === 'planning')
    return { type: 'LeafChosen', node_id: ROOT_ID };
  return (
    challengeRequirements(run) ??
    skipPlanning(run) ??
    endWait(run) ??
    startWork(run)
  );
}

function endWait(run: Run): RunEvent | undefined {
  for (const node of unsettledNodes(run)) {
    if (node.status !== 'waiting') continue;
    const children = liveChildrenOf(run, node);
    const awaited =
      children.length > 0
        ? children
        : node.depends_on.map((id) => nodeOf(run, id));
    if (!awaited.every(isSettled)) continue;
    if (children.length === 0)
      return { type: 'DependenciesSettled', node_id: node.id };
    if (offeringsBelow(run, node).length > 0)
      return { type: 'ChildrenSettled', node_id: node.id };
    return leaveUnresolved(node, 'None of its parts could be answered.');
  }
  return undefined;
}

function startWork(run: Run): RunEvent | undefined {
  const out = jobsOut(run);
  if (run.pauses.length > 0 || out.length >= settingsOf(run).limits.max_agents)
    return undefined;
  const open = unsettledNodes(run);
  for (const status of BY_URGENCY) {
    for (const node of open.filter((each) => each.status === status)) {
      const task = tasksAhead(run, node).find(
        (name) =>
          !out.some((job) => job.node_id === node.id && job.task === name),
      );
      if (task) return dispatch(run, node, task);
    }
  }
  return undefined;
}

function dispatch(run: Run, node: Node, task: TaskName): RunEvent {
  const held = Object.values(run.jobs).find(
    (job) =>
      job.node_id === node.id && job.task === task && job.status === 'held',
  );
  // A further draft never takes the job that would review the first.
  const isFurther =
    tasksAt(run, node.status).indexOf(task) > 0 && hasRival(run, node, task);
  const limit = exhaustedLimit(run, node, held ? 0 : isFurther ? 2 : 1);
  if (limit) {
    const setback =
      node.status === 'planning' && node.reason ? `${node.reason} ` : '';
    return giveUp(run, node, task, `${setback}${limitReached(run, limit)}`);
  }
  const funding = fund(run, node.id, task);
  if (held)
    return {
      type: 'JobResumed',
      job_id: held.id,
      round: held.round + 1,
      fault: held.fault,
      ...funding,
    };
  const job_id = `J${Object.keys(run.jobs).length + 1}`;
  return { type: 'JobDispatched', job_id, node_id: node.id, task, ...funding };
}
