import type { Claim } from '@inquest/contracts';
import { currentProposals, descendantsOf, isRefuted } from './graph';
import { nodeOf, type Proposal, type Run } from './state';

/** The same words on the same lines are the same claim, in whichever candidate they stand. */
const claimKey = ({ text, citations, stance }: Claim): string =>
  JSON.stringify([
    text,
    stance,
    citations.map(({ path, start_line, quote }) => [path, start_line, quote]),
  ]);

/** What a critic made of a claim. With neither field, none has ruled on it. */
export interface ClaimRuling {
  is_supported?: boolean;
  objection?: string;
}

function ownRuling(proposal: Proposal, claim: Claim): ClaimRuling | undefined {
  const { review, accepted, receipt } = proposal;
  if (review && isRefuted(proposal))
    return { objection: [review.reason, ...review.issues].join(' ') };
  if (!accepted && !review?.objections) return undefined;
  const objection = review?.objections?.find(
    ({ claim_id }) => claim_id === claim.id,
  )?.reason;
  const wasCurrent =
    receipt?.checks.every(({ name, passed }) => passed || name === 'critic') ??
    true;
  return objection ? { objection } : { is_supported: wasCurrent };
}

/** A claim that an amendment or a synthesis carries over unchanged keeps its ruling until it gets another. */
export function rulingOn(
  run: Run,
  proposal: Proposal,
  claim: Claim,
): ClaimRuling {
  if (claim.objection) return { objection: claim.objection };
  const own = ownRuling(proposal, claim);
  if (own) return own;
  const node = nodeOf(run, proposal.node_id);
  const key = claimKey(claim);
  const earlier = [...descendantsOf(run, node), node].flatMap((each) =>
    currentProposals(run, each),
  );
  const rulings = earlier.flatMap((other) => {
    const twin = other.candidate.claims.find(
      (each) => each.text === claim.text && claimKey(each) === key,
    );
    return (twin && !isRefuted(other) && ownRuling(other, twin)) || [];
  });
  return rulings.at(-1) ?? {};
}

export const disputesOf = (
  run: Run,
  proposal: Proposal,
): { claim: Claim; objection: string }[] =>
  proposal.candidate.claims.flatMap((claim) => {
    const { objection } = rulingOn(run, proposal, claim);
    return objection ? { claim, objection } : [];
  });
