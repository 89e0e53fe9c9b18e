import type { RunEvent, TaskName } from '@inquest/contracts';
import { readReply, Sentence, type Reading } from '@inquest/rules/attempt';
import { z } from 'zod';
import { checkDraft, Draft } from '../candidate';
import { citedBy, descendantsOf, groundworkOf, nextNumber } from '../graph';
import candidateForm from '../prompts/candidate.md';
import solver from '../prompts/solver.md';
import stepsForm from '../prompts/steps.md';
import synthesizer from '../prompts/synthesizer.md';
import {
  ROOT_ID,
  runSpecOf,
  type Node,
  type Proposal,
  type Run,
} from '../state';
import {
  answerSections,
  dependencyAnswers,
  dependencySections,
  gapSections,
  setbackSections,
} from './sections';
import {
  giveUp,
  replanOrLeave,
  type Brief,
  type Submission,
  type Task,
} from './task';

const Answer = z.discriminatedUnion('decision', [
  Draft.extend({ decision: z.literal('answer') }),
  z.object({ decision: z.literal('too_big'), reason: Sentence }),
  z.object({ decision: z.literal('blocked'), reason: Sentence }),
]);

const needsSteps = (run: Run, node: Node) =>
  run.deliverable === 'plan' && node.id === ROOT_ID;

/** Solver and synthesizer differ in what they start from, not in what they hand in. */
export function answerBrief(
  role: string,
  run: Run,
  node: Node,
  rejected?: Proposal,
): Brief {
  const below = groundworkOf(run, node);
  return {
    instructions: needsSteps(run, node)
      ? [role, candidateForm, stepsForm]
      : [role, candidateForm],
    reply: 'candidate',
    artifacts: citedBy(run, [...dependencyAnswers(run, node), ...below]),
    sections: [
      ...dependencySections(run, node),
      ...setbackSections(node, rejected),
      ...answerSections(run, 'An answered part', below),
      ...gapSections('Parts that went unanswered', descendantsOf(run, node)),
    ],
  };
}

export function judgeAnswer({
  run,
  node,
  job,
  reply,
  artifacts,
}: Submission): Reading<RunEvent[]> {
  const read = readReply(reply, 'decision', Answer);
  if ('fault' in read) return read;
  const answer = read.value;
  if (answer.decision === 'blocked')
    return { value: [giveUp(run, node, job.task, answer.reason)] };
  if (answer.decision === 'too_big') {
    const reason = `Too big for one job: ${answer.reason}`;
    return {
      value: [
        giveUp(run, node, job.task, reason, replanOrLeave(run, node, reason)),
      ],
    };
  }
  const checked = checkDraft(answer, {
    candidate_id: `${node.id}.${nextNumber(node.proposals.map(({ candidate }) => candidate.id))}`,
    requirement_ids: node.requirement_ids,
    needs_steps: needsSteps(run, node),
    needs_stances: runSpecOf(run).challenge !== undefined,
    artifacts,
  });
  if ('fault' in checked) return checked;
  const candidate = checked.value;
  const cited = new Set(
    candidate.claims.flatMap(({ citations }) =>
      citations.map((c) => c.artifact_id),
    ),
  );
  const kept = artifacts.filter(
    ({ id }) => cited.has(id) && !(id in run.artifacts),
  );
  return {
    value: [
      {
        type: 'CandidateProposed',
        node_id: node.id,
        job_id: job.id,
        candidate,
        artifacts: kept,
      },
    ],
  };
}

export const draft = (task: TaskName): Task => ({
  brief(run, node) {
    // Never what the other drafter wrote, or a correction made from it.
    const rejected = node.proposals.findLast((proposal) =>
      [task, 'compose'].includes(proposal.task),
    );
    return { ...answerBrief(solver, run, node, rejected), passages: 8 };
  },
  judge: judgeAnswer,
});

export const compose: Task = {
  brief: (run, node) =>
    answerBrief(synthesizer, run, node, node.proposals.at(-1)),
  judge: judgeAnswer,
};
