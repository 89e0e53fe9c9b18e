import { Deliverable, type RunEvent } from '@inquest/contracts';
import {
  faultOf,
  Id,
  listOf,
  readReply,
  Sentence,
  type Reading,
} from '@inquest/rules/attempt';
import { abridge, counted, section } from '@inquest/text';
import { z } from 'zod';
import { groundworkOf } from '../graph';
import planner from '../prompts/planner.md';
import listRequirements from '../prompts/requirements.md';
import { roomForChildren, splitFaults } from '../split';
import type { Node, Run } from '../state';
import {
  answerSections,
  dependencySections,
  setbackSections,
  showParts,
} from './sections';
import { leaveUnresolved, type Submission, type Task } from './task';

const MAX_REQUIREMENTS = 16;
const REQUIREMENT_CHARACTERS = 300;

const Child = z.object({
  key: Id,
  question: Sentence,
  requirement_ids: z.array(Id).min(1),
  check_ids: z.array(Id).optional(),
  depends_on: listOf(Id),
  leaf: z.boolean().default(true),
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
  deliverable: Deliverable.default('answer'),
  requirements: listOf(
    z.union([
      Sentence,
      z.object({ text: Sentence }).transform(({ text }) => text),
    ]),
    MAX_REQUIREMENTS,
  ),
});

/** A planner's decision, with the run and the node as they are once the `opening` events apply. */
export interface Planned {
  run: Run;
  node: Node;
  decided: z.infer<typeof Plan>;
  opening: RunEvent[];
}

export function readPlan({ run, node, reply }: Submission): Reading<Planned> {
  const read = readReply(reply, 'decision', Plan);
  if ('fault' in read) return read;
  const planned = { run, node, decided: read.value, opening: [] };
  if (run.requirements.length > 0) return { value: planned };
  const listed = readReply(reply, 'decision', Requirements);
  if ('fault' in listed) return listed;
  const { deliverable, requirements: texts } = listed.value;
  // A problem that asks one thing is its own requirement.
  const requirements = (
    texts.length > 0 ? texts : [abridge(node.question, REQUIREMENT_CHARACTERS)]
  ).map((text, index) => ({ id: `R${index + 1}`, text }));
  const requirement_ids = requirements.map(({ id }) => id);
  return {
    value: {
      ...planned,
      node: { ...node, requirement_ids },
      opening: [{ type: 'RequirementsListed', requirements, deliverable }],
    },
  };
}

export function followPlan(
  { run, node, decided, opening }: Planned,
  leaf: 'LeafChosen' | 'LeafProposed',
): Reading<RunEvent[]> {
  const then = (event: RunEvent) => ({ value: [...opening, event] });
  switch (decided.decision) {
    case 'leaf':
      return then({ type: leaf, node_id: node.id });
    case 'blocked':
      return then(leaveUnresolved(node, decided.reason));
    case 'split': {
      const faults = splitFaults(run, node, decided.children);
      if (faults.length > 0) return faultOf(faults);
      return then({
        type: 'SplitProposed',
        node_id: node.id,
        parts: decided.children,
      });
    }
  }
}

function roomSection(run: Run, node: Node): string {
  const { most, limit } = roomForChildren(run, node);
  const room =
    most > 0
      ? `at most ${counted(most, 'child', 'children')}`
      : 'no children: choose a leaf';
  return section(
    'Room to split',
    `At depth ${node.depth}, ${limit} leaves room for ${room}.`,
  );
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

      without_tools: true,
      sections: [
        ...dependencySections(run, node),
        ...setbackSections(node, node.proposals.at(-1), lastPlan),
        ...answerSections(
          run,
          'Already answered, and not to be asked again',
          groundworkOf(run, node),
        ),
        roomSection(run, node),
      ],
    };
  },
  judge(submission) {
    const read = readPlan(submission);
    return 'fault' in read ? read : followPlan(read.value, 'LeafChosen');
  },
};
