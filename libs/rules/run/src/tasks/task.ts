import type {
  Artifact,
  AttemptSpec,
  Citation,
  ReplySchema,
  RunEvent,
  TaskName,
} from '@inquest/contracts';
import type { Reading, Replied } from '@inquest/rules/attempt';
import { hasRival } from '../modes';
import { settingsOf, type Job, type Node, type Run } from '../state';

/** What is particular to one job's prompt. */
export interface Brief {
  /** The same for every job of the task, so that providers can cache it. */
  instructions: [role: string, ...rest: string[]];
  sections: AttemptSpec['parts'];
  reply: ReplySchema['name'];
  artifacts?: Artifact[];
  /** How many ranked passages to start with. */
  passages?: number;
  recheck?: Citation[];
}

export interface Submission {
  run: Run;
  node: Node;
  job: Job;
  reply: Replied;
  artifacts: Artifact[];
}

/** One kind of job: how it is asked, and what its reply does to the graph. */
export interface Task {
  brief(run: Run, node: Node): Brief;
  judge(submission: Submission): Reading<RunEvent[]>;
}

export const leaveUnresolved = (node: Node, reason: string): RunEvent => ({
  type: 'NodeLeftUnresolved',
  node_id: node.id,
  reason,
});

export function replanOrLeave(run: Run, node: Node, reason: string): RunEvent {
  if (node.replans < settingsOf(run).limits.max_replans)
    return { type: 'NodeReplanned', node_id: node.id, reason };
  return leaveUnresolved(node, `${reason} No replan was left (max_replans).`);
}

/** A job came to nothing. That settles its node's fate only if no other draft can carry it on. */
export const giveUp = (
  run: Run,
  node: Node,
  task: TaskName,
  reason: string,
  alone = leaveUnresolved(node, reason),
): RunEvent =>
  hasRival(run, node, task)
    ? { type: 'DraftAbandoned', node_id: node.id, task, reason }
    : alone;
