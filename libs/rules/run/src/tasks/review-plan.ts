import { Review, type RunEvent } from '@inquest/contracts';
import { listOf, readReply, Sentence } from '@inquest/rules/attempt';
import { section } from '@inquest/text';
import { z } from 'zod';
import { nextNumber } from '../graph';
import planCritic from '../prompts/plan-critic.md';
import type { Node, Run } from '../state';
import { showParts } from './sections';
import { leaveUnresolved, replanOrLeave, type Task } from './task';

const Verdict = z.object({
  verdict: Review.shape.verdict.exclude(['not_selected']),
  reason: Sentence.default('No reason was given.'),
  issues: listOf(Sentence),
});

/** What follows from a review that gives no support. */
export function withoutSupport(
  run: Run,
  node: Node,
  { verdict, reason, issues }: Review,
): RunEvent {
  if (verdict !== 'revise') return leaveUnresolved(node, reason);
  return replanOrLeave(
    run,
    node,
    ['The critic objected:', reason, ...issues].join(' '),
  );
}

export const reviewPlan: Task = {
  brief: (_run, node) => ({
    instructions: [planCritic],
    reply: 'review',
    without_tools: true,
    sections: [section('The proposed split', showParts(node.parts))],
  }),
  judge({ run, node, reply }) {
    const review = readReply(reply, 'verdict', Verdict);
    if ('fault' in review) return review;
    const { verdict } = review.value;
    // A leaf is the least that a node can try, so only an objection holds it back.
    if (
      node.parts.length === 0 &&
      ['supported', 'not_assessed'].includes(verdict)
    )
      return { value: [{ type: 'LeafChosen', node_id: node.id }] };
    if (verdict !== 'supported')
      return { value: [withoutSupport(run, node, review.value)] };
    const first = nextNumber(Object.keys(run.nodes));
    const child_ids = node.parts.map((_, index) => `N${first + index}`);
    return { value: [{ type: 'SplitApproved', node_id: node.id, child_ids }] };
  },
};
