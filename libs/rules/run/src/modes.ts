import type { Mode, NodeStatus, TaskName } from '@inquest/contracts';
import { settingsOf, type Node, type Run } from './state';

interface Workflow {
  /** The jobs that each status asks for. Several run side by side. */
  tasks: Partial<Record<NodeStatus, TaskName[]>>;
  /** The statuses that a leaf passes through when all goes well. */
  leaf: NodeStatus[];
}

const STANDARD: Workflow = {
  tasks: {
    planning: ['plan'],
    reviewing_plan: ['review_plan'],
    ready: ['solve'],
    composing: ['compose'],
    verifying: ['verify'],
  },
  leaf: ['planning', 'ready', 'verifying'],
};

const QUALITY: Workflow = {
  tasks: {
    ...STANDARD.tasks,
    ready: ['solve', 'solve_alternative'],
    verifying: ['compare'],
    correcting: ['correct'],
  },
  leaf: ['planning', 'reviewing_plan', 'ready', 'verifying'],
};

const WORKFLOWS: Record<Mode, Workflow> = {
  standard: STANDARD,
  quality: QUALITY,
};

const workflowOf = (run: Run) => WORKFLOWS[settingsOf(run).mode];

export const tasksAt = (run: Run, status: NodeStatus): TaskName[] =>
  workflowOf(run).tasks[status] ?? [];

/** The tasks of the node's status that have handed nothing in yet. */
export const tasksAhead = (run: Run, node: Node): TaskName[] =>
  tasksAt(run, node.status).filter(
    (task) => !node.entries.some((entry) => entry.task === task),
  );

/** Whether another job of the node's status has a candidate, or may yet have one. */
export const hasRival = (run: Run, node: Node, task: TaskName): boolean =>
  tasksAt(run, node.status).some(
    (other) =>
      other !== task &&
      !node.entries.some((entry) => entry.task === other && 'reason' in entry),
  );

/** The jobs of a leaf that come after a status, or all of them. */
export function leafJobs(run: Run, after?: NodeStatus): number {
  const { leaf } = workflowOf(run);
  return leaf
    .slice(after ? leaf.indexOf(after) + 1 : 0)
    .flatMap((status) => tasksAt(run, status)).length;
}
