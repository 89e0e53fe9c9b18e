import type {
  Artifact,
  AttemptSpec,
  Candidate,
  Citation,
  ReplySchema,
  RunEvent,
  TaskName,
} from '@inquest/contracts';
import type { Reading, Replied } from '@inquest/rules/attempt';
import { hasRival } from '../modes';
import { beforeNotes } from '../notes';
import {
  proposalOf,
  settingsOf,
  type Job,
  type Node,
  type Proposal,
  type Run,
} from '../state';

/** What is particular to one job's prompt. */
export interface Brief {
  /** The same for every job of the task, so that providers can cache it. */
  instructions: [role: string, ...rest: string[]];
  sections: AttemptSpec['parts'];
  reply: ReplySchema['name'];
  /** Never cut to fit. */
  verbatim?: string[];
  artifacts?: Artifact[];
  /** It starts with an outline of where to look, and this many of those places in full. */
  passages?: number;
  without_tools?: boolean;
  recheck?: Citation[];
}

export interface Submission {
  run: Run;
  node: Node;
  job: Job;
  reply: Replied;
  /** All that it may cite. */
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

export const accept = (node: Node, candidate: Candidate): RunEvent => ({
  type: 'NodeAccepted',
  node_id: node.id,
  candidate_id: candidate.id,
});

export function replanOrLeave(run: Run, node: Node, reason: string): RunEvent {
  if (node.replans < settingsOf(run).limits.max_replans)
    return { type: 'NodeReplanned', node_id: node.id, reason };
  return leaveUnresolved(node, `${reason} No replan was left (max_replans).`);
}

/** With no amendment to come, the candidate stands as it was reviewed, its disputed claims marked. */
export function standAsReviewed(
  run: Run,
  node: Node,
  proposal: Proposal,
  why_not: string,
): RunEvent {
  const { review } = proposal;
  const standing =
    review?.verdict === 'supported'
      ? proposal
      : beforeNotes(run, node, proposal);
  if (standing) return accept(node, standing.candidate);
  return leaveUnresolved(
    node,
    [
      'The critic objected:',
      review?.reason,
      ...(review?.issues ?? []),
      why_not,
    ].join(' '),
  );
}

/** A job came to nothing. That settles its node's fate only if no other draft can carry it on. */
export function giveUp(
  run: Run,
  node: Node,
  task: TaskName,
  reason: string,
  alone = leaveUnresolved(node, reason),
): RunEvent {
  if (node.amending)
    return standAsReviewed(
      run,
      node,
      proposalOf(node, node.amending),
      `No amendment was had. ${reason}`,
    );
  const standing =
    task === 'verify' && beforeNotes(run, node, node.proposals.at(-1));
  if (standing) return accept(node, standing.candidate);
  return hasRival(run, node, task)
    ? { type: 'DraftAbandoned', node_id: node.id, task, reason }
    : alone;
}
