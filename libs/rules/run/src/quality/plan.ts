import type { TaskName } from '@inquest/contracts';
import {
  faultOf,
  Id,
  readReply,
  Sentence,
  type Reading,
} from '@inquest/rules/attempt';
import { section } from '@inquest/text';
import { z } from 'zod';
import checksCritic from '../prompts/checks-critic.md';
import shareChecks from '../prompts/share-checks.md';
import writeChecks from '../prompts/write-checks.md';
import { ROOT_ID, type Node, type Run } from '../state';
import { followPlan, plan, readPlan, type Planned } from '../tasks/plan';
import { reviewPlan } from '../tasks/review-plan';
import type { Submission, Task } from '../tasks/task';
import { uncheckedOf } from './checks';

const MAX_CHECKS = 32;
const PLANNING: TaskName[] = ['plan', 'review_plan'];

const Checks = z.object({
  checks: z
    .array(z.object({ id: Id, requirement_id: Id, text: Sentence }))
    .max(MAX_CHECKS)
    .refine(
      (checks) => checks.every(({ id }, index) => id === `K${index + 1}`),
      {
        error: 'the ids must be K1, K2 and so on, in order',
      },
    ),
});

/** Once work has been done against the checks they are fixed, so that failing one cannot remove it. */
function writesChecks(run: Run, node: Node): boolean {
  if (node.id !== ROOT_ID) return false;
  // A constraint voids the work before it, and with it the checks.
  const isUntried =
    run.requirement_revision === 1
      ? node.proposals.length === 0 && node.child_ids.length === 0
      : Object.values(run.jobs).every(
          (job) =>
            job.requirement_revision < run.requirement_revision ||
            (job.node_id === ROOT_ID && PLANNING.includes(job.task)),
        );
  return (
    isUntried ||
    run.requirements.length === 0 ||
    uncheckedOf(node.requirement_ids, run.checks).length > 0
  );
}

function readChecks(planned: Planned, { reply }: Submission): Reading<Planned> {
  const read = readReply(reply, 'decision', Checks);
  if ('fault' in read) return read;
  const { checks } = read.value;
  const { run, node, opening } = planned;
  const faults = [
    ...uncheckedOf(node.requirement_ids, checks).map(
      (id) => `Requirement ${id} has no check.`,
    ),
    ...checks
      .filter(
        ({ requirement_id }) => !node.requirement_ids.includes(requirement_id),
      )
      .map(
        ({ id, requirement_id }) =>
          `Check ${id} is for ${requirement_id}, which is not a requirement.`,
      ),
  ];
  if (faults.length > 0) return faultOf(faults);
  return {
    value: {
      ...planned,
      run: { ...run, checks },
      node: { ...node, check_ids: checks.map(({ id }) => id) },
      opening: [...opening, { type: 'ChecksWritten', checks }],
    },
  };
}

export const planWithChecks: Task = {
  brief(run, node) {
    const brief = plan.brief(run, node);
    return writesChecks(run, node)
      ? {
          ...brief,
          instructions: [...brief.instructions, writeChecks, shareChecks],
          reply: 'plan_with_checks',
        }
      : { ...brief, instructions: [...brief.instructions, shareChecks] };
  },
  judge(submission) {
    let read = readPlan(submission);
    if ('fault' in read) return read;
    if (
      read.value.decided.decision !== 'blocked' &&
      writesChecks(submission.run, submission.node)
    )
      read = readChecks(read.value, submission);
    return 'fault' in read ? read : followPlan(read.value, 'LeafProposed');
  },
};

export const reviewPlanWithChecks: Task = {
  ...reviewPlan,
  brief(run, node) {
    const brief = reviewPlan.brief(run, node);
    const proposed =
      node.parts.length > 0
        ? brief.sections
        : [
            section(
              'The proposed leaf',
              'The question is to be answered whole, with no split.',
            ),
          ];
    const standing = writesChecks(run, node)
      ? 'The planner wrote them, and can still change them.'
      : 'They are fixed. Review only the plan.';
    return {
      ...brief,
      instructions: [checksCritic],
      sections: [section('About the checks', standing), ...proposed],
    };
  },
};
