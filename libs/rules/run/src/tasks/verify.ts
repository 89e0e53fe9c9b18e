import type { Artifact, Review, RunEvent } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import {
  faultOf,
  Id,
  listOf,
  readReply,
  Sentence,
} from '@inquest/rules/attempt';
import {
  checkReferences,
  citationsOf,
  inContext,
} from '@inquest/rules/evidence';
import { abridge, bullets, oneLine, section } from '@inquest/text';
import { z } from 'zod';
import { showDraft } from '../answer/draft';
import { limitOnAmending } from '../funding';
import {
  anchored,
  currentProposals,
  descendantsOf,
  offeringsBelow,
} from '../graph';
import { criticNotes, hasNotesToWorkIn } from '../notes';
import critic from '../prompts/critic.md';
import { disputesOf, rulingOn } from '../rulings';
import type { Node, Proposal, Run } from '../state';
import { limitReached } from '../stop';
import { acceptIfCurrent, reviewed, staleIn } from './receipt';
import { withoutSupport } from './review-plan';
import { gapSections, siblingSections } from './sections';
import { standAsReviewed, type Task } from './task';

/** A candidate that the critic supports on the whole gets one; one that it does not, a second. */
const MAX_AMENDMENTS = { supported: 1, revise: 2 };

const Objections = z.union([
  z
    .record(z.string(), Sentence)
    .transform((byId) =>
      Object.entries(byId).map(([claim_id, reason]) => ({ claim_id, reason })),
    ),
  z.array(z.object({ claim_id: Id, reason: Sentence })),
]);

const Verdict = z.object({
  verdict: z.enum([
    'supported',
    'revise',
    'replan',
    'unanswerable',
    'not_assessed',
  ]),
  reason: z.string().trim().nullish(),
  objections: Objections.nullish(),
  issues: listOf(Sentence),
  notes: listOf(Sentence),
});

const underReview = (node: Node) =>
  present(node.proposals.at(-1), 'the candidate under review');

export const verify: Task = {
  brief(run, node) {
    const proposal = underReview(node);
    const { claims } = proposal.candidate;
    const open = claims.filter(
      (claim) => !rulingOn(run, proposal, claim).is_supported,
    );
    const noted = criticNotes([
      ...offeringsBelow(run, node),
      ...currentProposals(run, node).slice(-2, -1),
    ]);
    const focus =
      open.length > 0
        ? `Only ${open.map(({ id }) => id).join(', ')} are new or disputed.`
        : 'No claim is new.';
    return {
      instructions: [critic],
      reply: 'review',
      // On one narrow thing a doubt becomes an objection, and the author has the tools to settle it.
      without_tools:
        run.requirements.length === 1 &&
        Object.keys(run.nodes).length === 1 &&
        node.proposals.length === 1,
      sections: [
        ...siblingSections(run, node),
        ...gapSections('Parts that went unanswered', descendantsOf(run, node)),
        ...(noted.length > 0
          ? [
              section(
                'Noted earlier: repeat one only if the answer lacks it',
                bullets(noted.map(oneLine)),
              ),
            ]
          : []),
      ],
      verbatim: [
        section(
          'The candidate',
          showDraft(proposal.candidate),
          ...(open.length < claims.length
            ? [
                `${focus} The others have passed review, so their lines are not shown.`,
              ]
            : []),
        ),
      ],
      artifacts: inContext(citationsOf({ claims: open }), run.artifacts),
      recheck: anchored(run, citationsOf(proposal.candidate)),
    };
  },

  judge({ run, node, reply, artifacts }) {
    const read = readReply(reply, 'verdict', Verdict);
    if ('fault' in read) return read;
    const proposal = underReview(node);
    const { candidate } = proposal;
    const unknown = (read.value.objections ?? []).filter(
      ({ claim_id }) => !candidate.claims.some(({ id }) => id === claim_id),
    );
    if (unknown.length > 0)
      return faultOf(
        unknown.map(
          ({ claim_id }) =>
            `"${abridge(claim_id, 40)}" is not one claim's id, such as C1.`,
        ),
      );
    const review = reviewOf(read.value, artifacts);
    const stale = staleIn(candidate, reply.rechecked);
    const next =
      stale.length > 0
        ? acceptIfCurrent(run, node, candidate, stale)
        : afterReview(run, node, { ...proposal, review }, read.value.verdict);
    return { value: [reviewed(run, node, candidate, review, stale), next] };
  },
};

function reviewOf(
  said: z.infer<typeof Verdict>,
  artifacts: Artifact[],
): Review {
  const { verdict, issues, notes } = said;
  const checked = (text: string) => checkReferences(text, artifacts).text;
  const objections = (said.objections ?? []).map((objection) => ({
    ...objection,
    reason: checked(objection.reason),
  }));
  const isClaimByClaim =
    verdict === 'supported' ||
    (verdict === 'revise' &&
      said.objections &&
      objections.length + issues.length > 0);
  const summary =
    objections.length > 0
      ? `It disputes ${objections.map(({ claim_id }) => claim_id).join(', ')}.`
      : verdict === 'supported'
        ? 'It disputes no claim.'
        : 'It cannot be relied on as it stands.';
  return {
    verdict: verdict === 'replan' ? 'revise' : verdict,
    reason: said.reason ? checked(said.reason) : summary,
    // What is missing from an answer that stands is for its reader to know.
    issues: verdict === 'supported' ? [] : issues.map(checked),
    objections: isClaimByClaim ? objections : undefined,
    notes: [...notes, ...(verdict === 'supported' ? issues : [])].map(checked),
  };
}

function afterReview(
  run: Run,
  node: Node,
  proposal: Proposal & { review: Review },
  verdict: z.infer<typeof Verdict>['verdict'],
): RunEvent {
  const { candidate, review, amendments = 0 } = proposal;
  if (verdict !== 'supported' && verdict !== 'revise')
    return withoutSupport(run, node, review);
  const isSound =
    verdict === 'supported' && disputesOf(run, proposal).length === 0;
  if (isSound && !hasNotesToWorkIn(run, proposal))
    return standAsReviewed(run, node, proposal, '');
  if (amendments >= MAX_AMENDMENTS[verdict])
    return standAsReviewed(
      run,
      node,
      proposal,
      'Amending it did not settle that.',
    );
  const limit = limitOnAmending(run, node);
  if (limit)
    return standAsReviewed(run, node, proposal, limitReached(run, limit));
  return {
    type: 'AmendmentOrdered',
    node_id: node.id,
    candidate_id: candidate.id,
  };
}
