import type { RunEvent } from '@inquest/contracts';
import { z } from 'zod';
import { readReply, Sentence, type Reading } from '../../replies/read';
import { checkDraft, Draft } from '../candidate';
import { citedBy, descendantsOf, offeringsBelow } from '../graph';
import candidateForm from '../prompts/candidate.md';
import solver from '../prompts/solver.md';
import stepsForm from '../prompts/steps.md';
import synthesizer from '../prompts/synthesizer.md';
import { ROOT_ID, type Node, type Run } from '../state';
import {
  answerSections,
  dependencyAnswers,
  dependencySections,
  gapSections,
  setbackSections,
} from './sections';
import {
  leaveUnresolved,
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
function brief(role: string, run: Run, node: Node): Brief {
  const below = offeringsBelow(run, node);
  return {
    instructions: needsSteps(run, node)
      ? [role, candidateForm, stepsForm]
      : [role, candidateForm],
    reply: 'candidate',
    artifacts: citedBy(run, [...dependencyAnswers(run, node), ...below]),
    sections: [
      ...dependencySections(run, node),
      ...setbackSections(node),
      ...answerSections(run, 'An answered part', below),
      ...gapSections('Parts that went unanswered', descendantsOf(run, node)),
    ],
  };
}

function judge({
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
    return { value: [leaveUnresolved(node, answer.reason)] };
  if (answer.decision === 'too_big') {
    return {
      value: [
        replanOrLeave(run, node, `Too big for one job: ${answer.reason}`),
      ],
    };
  }
  const checked = checkDraft(answer, {
    candidate_id: `${node.id}.${node.proposals.length + 1}`,
    requirement_ids: node.requirement_ids,
    needs_steps: needsSteps(run, node),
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

export const solve: Task = {
  brief: (run, node) => ({ ...brief(solver, run, node), passages: 8 }),
  judge,
};

export const compose: Task = {
  brief: (run, node) => brief(synthesizer, run, node),
  judge,
};
