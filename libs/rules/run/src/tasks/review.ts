import {
  Review,
  type Candidate,
  type Citation,
  type Receipt,
  type RunEvent,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { listOf, readReply, Sentence } from '@inquest/rules/attempt';
import { citationKey, citationsOf } from '@inquest/rules/evidence';
import { counted, lineRange, section } from '@inquest/text';
import { z } from 'zod';
import { citedBy, descendantsOf, nextNumber } from '../graph';
import critic from '../prompts/critic.md';
import planCritic from '../prompts/plan-critic.md';
import type { Node, Run } from '../state';
import { gapSections, showCandidate, showParts } from './sections';
import { leaveUnresolved, replanOrLeave, type Task } from './task';

const Verdict = z.object({
  verdict: Review.shape.verdict.exclude(['not_selected']),
  reason: Sentence,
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
    passages: 2,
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

const underReview = (node: Node) =>
  present(node.proposals.at(-1), 'the candidate under review');

export const verify: Task = {
  brief(run, node) {
    const proposal = underReview(node);
    return {
      instructions: [critic],
      reply: 'review',
      artifacts: citedBy(run, [proposal]),
      recheck: citationsOf(proposal.candidate),
      sections: [
        section('The candidate', showCandidate(proposal.candidate)),
        ...gapSections('Parts that went unanswered', descendantsOf(run, node)),
      ],
    };
  },
  judge({ run, node, reply }) {
    const read = readReply(reply, 'verdict', Verdict);
    if ('fault' in read) return read;
    const review = read.value;
    const { candidate } = underReview(node);
    const stale = staleIn(candidate, reply.rechecked);
    const next =
      stale.length > 0 || review.verdict === 'supported'
        ? acceptIfCurrent(run, node, candidate, stale)
        : withoutSupport(run, node, review);
    return { value: [reviewed(run, node, candidate, review, stale), next] };
  },
};

export const staleIn = (
  candidate: Candidate,
  rechecked: Citation[],
): Citation[] =>
  citationsOf(candidate).filter((citation) =>
    rechecked.some(
      (now) =>
        now.status === 'stale' && citationKey(now) === citationKey(citation),
    ),
  );

export const acceptIfCurrent = (
  run: Run,
  node: Node,
  candidate: Candidate,
  stale: Citation[],
): RunEvent =>
  stale.length > 0
    ? replanOrLeave(run, node, sourcesChanged(stale))
    : { type: 'NodeAccepted', node_id: node.id, candidate_id: candidate.id };

const sourcesChanged = (stale: Citation[]) =>
  `Cited text changed on disk: ${[...new Set(stale.map(lineRange))].join(', ')}.`;

/** A draft that failed one of the first three checks never became a candidate. */
export function reviewed(
  run: Run,
  node: Node,
  candidate: Candidate,
  review: Review,
  stale: Citation[],
): RunEvent {
  const quotes = counted(citationsOf(candidate).length, 'quote');
  const receipt: Receipt = {
    candidate_id: candidate.id,
    requirement_revision: run.requirement_revision,
    checks: [
      {
        name: 'schema',
        passed: true,
        detail: `A well-formed reply with ${counted(candidate.claims.length, 'claim')}.`,
      },
      {
        name: 'references',
        passed: true,
        detail: `${quotes} found in what the job read or was handed.`,
      },
      {
        name: 'coverage',
        passed: true,
        detail: `Accounts for ${node.requirement_ids.join(', ')}.`,
      },
      {
        name: 'sources',
        passed: stale.length === 0,
        detail:
          stale.length > 0
            ? sourcesChanged(stale)
            : `${quotes} still on disk after the review.`,
      },
      {
        name: 'critic',
        passed: review.verdict === 'supported',
        detail: review.reason,
      },
    ],
  };
  return { type: 'CandidateReviewed', node_id: node.id, review, receipt };
}
