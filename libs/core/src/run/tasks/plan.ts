import type { RunEvent } from '@inquest/contracts';
import { z } from 'zod';
import {
  faultOf,
  listOf,
  readReply,
  Sentence,
  type Reading,
} from '../../replies/read';
import { counted } from '../../text/wording';
import { Id } from '../candidate';
import { offeringsBelow } from '../graph';
import planner from '../prompts/planner.md';
import listRequirements from '../prompts/requirements.md';
import { roomForChildren, splitFaults } from '../split';
import type { Node, Run } from '../state';
import {
  answerSections,
  dependencySections,
  section,
  setbackSections,
  showParts,
} from './sections';
import { leaveUnresolved, type Submission, type Task } from './task';

const MAX_REQUIREMENTS = 16;

const Child = z.object({
  key: Id,
  question: Sentence,
  requirement_ids: z.array(Id).min(1),
  depends_on: listOf(Id),
});

const Plan = z.discriminatedUnion('decision', [
  z.object({ decision: z.literal('leaf') }),
  z.object({
    decision: z.literal('split'),
    children: z.array(Child).min(1).max(64),
  }),
  z.object({ decision: z.literal('blocked'), reason: Sentence }),
]);

const Requirements = z.object({
  deliverable: z.enum(['answer', 'plan']).default('answer'),
  requirements: z
    .array(z.object({ id: Id, text: Sentence }))
    .min(1)
    .max(MAX_REQUIREMENTS)
    .refine(
      (listed) => listed.every(({ id }, index) => id === `R${index + 1}`),
      {
        error: 'the ids must be R1, R2 and so on, in order',
      },
    ),
});

function judge({ run, node, reply }: Submission): Reading<RunEvent[]> {
  const plan = readReply(reply, 'decision', Plan);
  if ('fault' in plan) return plan;
  if (run.requirements.length > 0) return follow(run, node, plan.value);
  const listed = readReply(reply, 'decision', Requirements);
  if ('fault' in listed)
    return plan.value.decision === 'blocked'
      ? follow(run, node, plan.value)
      : listed;
  const requirement_ids = listed.value.requirements.map(({ id }) => id);
  const followed = follow(run, { ...node, requirement_ids }, plan.value);
  return 'fault' in followed
    ? followed
    : {
        value: [
          { type: 'RequirementsListed', ...listed.value },
          ...followed.value,
        ],
      };
}

function follow(
  run: Run,
  node: Node,
  plan: z.infer<typeof Plan>,
): Reading<RunEvent[]> {
  switch (plan.decision) {
    case 'leaf':
      return { value: [{ type: 'LeafChosen', node_id: node.id }] };
    case 'blocked':
      return { value: [leaveUnresolved(node, plan.reason)] };
    case 'split': {
      const faults = splitFaults(run, node, plan.children);
      if (faults.length > 0) return faultOf(faults);
      return {
        value: [
          { type: 'SplitProposed', node_id: node.id, parts: plan.children },
        ],
      };
    }
  }
}

function roomSection(run: Run, node: Node): string {
  const { most, limit } = roomForChildren(run, node);
  const room =
    most > 0
      ? `at most ${counted(most, 'child', 'children')}`
      : 'no children: choose a leaf';
  return section('Room to split', `${limit} leaves room for ${room}.`);
}

export const plan: Task = {
  brief(run, node) {
    const isFirst = run.requirements.length === 0;
    const lastPlan =
      node.parts.length > 0
        ? `The plan was:\n${showParts(node.parts)}`
        : 'The plan was a leaf.';
    return {
      instructions: isFirst ? [planner, listRequirements] : [planner],
      reply: isFirst ? 'root_plan' : 'plan',
      passages: 4,
      sections: [
        ...dependencySections(run, node),
        ...setbackSections(node, lastPlan),
        ...answerSections(
          run,
          'Already answered, and not to be asked again',
          offeringsBelow(run, node),
        ),
        roomSection(run, node),
      ],
    };
  },
  judge,
};
