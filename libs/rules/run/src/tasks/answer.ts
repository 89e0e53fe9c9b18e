import type { RunEvent, TaskName } from '@inquest/contracts';
import { withoutThoughts, type Reading } from '@inquest/rules/attempt';
import { withCarried } from '../answer/carry';
import { fromFormat1, isFormat1 } from '../answer/format-1';
import { readAnswer } from '../answer/read-answer';
import { descendantsOf, groundworkOf, nextNumber } from '../graph';
import { isNarrow } from '../narrow';
import answerForm from '../prompts/answer.md';
import narrowForm from '../prompts/narrow.md';
import partForm from '../prompts/part.md';
import solver from '../prompts/solver.md';
import stepsForm from '../prompts/steps.md';
import synthesizer from '../prompts/synthesizer.md';
import tagsForm from '../prompts/tags.md';
import wideForm from '../prompts/wide.md';
import { modelFor } from '../roles';
import {
  ROOT_ID,
  runSpecOf,
  type Node,
  type Proposal,
  type Run,
} from '../state';
import {
  answerSections,
  dependencySections,
  gapSections,
  setbackSections,
  siblingSections,
} from './sections';
import {
  giveUp,
  replanOrLeave,
  type Brief,
  type Submission,
  type Task,
} from './task';

const STARTING_BODIES = 2;
/** `offline` reads nothing for itself, and pays for nothing. */
const OFFLINE_BODIES = 8;
const GIVES_UP = /^\W{0,3}(Blocked|Too big)\W{0,2}:\W{0,2}\s*([^]+)/i;

const needsSteps = (run: Run, node: Node) =>
  run.deliverable === 'plan' && node.id === ROOT_ID;

/** Solver and synthesizer differ in what they start from, not in what they hand in. */
export function answerBrief(
  role: string,
  run: Run,
  node: Node,
  rejected?: Proposal,
): Brief {
  const needsTags =
    node.requirement_ids.length > 1 && !runSpecOf(run).challenge;
  return {
    instructions: [
      role,
      isNarrow(run, node) ? narrowForm : wideForm,
      answerForm,
      ...(needsTags ? [tagsForm] : []),
      ...(needsSteps(run, node) ? [stepsForm] : []),
      ...(node.id === ROOT_ID ? [] : [partForm]),
    ],
    reply: 'candidate',
    sections: [
      ...siblingSections(run, node),
      ...dependencySections(run, node),
      ...setbackSections(node, rejected),
      ...answerSections(run, 'An answered part', groundworkOf(run, node)),
      ...gapSections('Parts that went unanswered', descendantsOf(run, node)),
    ],
  };
}

/** `complete` makes a whole draft of a reply that holds only changes. */
export function judgeAnswer(
  submission: Submission,
  complete = (value: string): Reading<string> => ({ value }),
): Reading<RunEvent[]> {
  const { run, node, job, artifacts } = submission;
  const written = writtenIn(submission);
  if ('fault' in written) return written;

  const [, kind, why = ''] = GIVES_UP.exec(written.value) ?? [];
  if (kind) {
    const isBlocked = /blocked/i.test(kind);
    const reason = isBlocked ? why : `Too big for one job: ${why}`;
    return {
      value: [
        giveUp(
          run,
          node,
          job.task,
          reason,
          isBlocked ? undefined : replanOrLeave(run, node, reason),
        ),
      ],
    };
  }

  const whole = complete(written.value);
  const draft =
    'fault' in whole
      ? whole
      : withCarried(whole.value, groundworkOf(run, node));
  if ('fault' in draft) return draft;
  const read = readAnswer(draft.value, {
    candidate_id: `${node.id}.${nextNumber(node.proposals.map(({ candidate }) => candidate.id))}`,
    requirement_ids: node.requirement_ids,
    needs_steps: needsSteps(run, node),
    needs_stances: runSpecOf(run).challenge !== undefined,
    artifacts,
  });
  if ('fault' in read) return read;
  return {
    value: [
      {
        type: 'CandidateProposed',
        node_id: node.id,
        job_id: job.id,
        candidate: read.value,
        artifacts: [],
      },
    ],
  };
}

function writtenIn({
  reply,
  job,
  node,
  artifacts,
}: Submission): Reading<string> {
  const text = withoutThoughts(reply.text);
  if (isFormat1(text))
    return fromFormat1(reply, artifacts, node.requirement_ids);
  // Some models put the whole of their Markdown in a code block.
  if (!reply.cut_off)
    return {
      value: /^```(?:markdown|md)?\n([^]*)\n```$/.exec(text)?.[1] ?? text,
    };
  if (job.repairs === 0)
    return { fault: 'The reply was cut off at the output limit. Write less.' };
  const whole_lines = text.slice(0, text.lastIndexOf('\n') + 1);
  return {
    value: `${whole_lines}Unresolved: The answer was cut off at the output limit (max_output_tokens).`,
  };
}

export const draft = (task: TaskName): Task => ({
  brief(run, node) {
    // Never what the other drafter wrote, or a correction made from it.
    const rejected = node.proposals.findLast((proposal) =>
      [task, 'compose'].includes(proposal.task),
    );
    return {
      ...answerBrief(solver, run, node, rejected),
      passages: startingBodies(run, node, task),
    };
  },
  judge: judgeAnswer,
});

/** The parts of one question rank much the same passages, so each gets only the outline and reads what is its own. */
function startingBodies(run: Run, node: Node, task: TaskName): number {
  if (!modelFor(run, task).metered) return OFFLINE_BODIES;
  return node.id === ROOT_ID || runSpecOf(run).workspace.sources
    ? STARTING_BODIES
    : 0;
}

export const compose: Task = {
  brief: (run, node) =>
    answerBrief(synthesizer, run, node, node.proposals.at(-1)),
  judge: judgeAnswer,
};
