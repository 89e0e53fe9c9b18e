import type { Evidence, Report, Verdict } from '@inquest/contracts';

/** Worked out from the stances of the claims alone. A claim whose text has gone is no evidence. */
export function verdictOn(
  { claims, unresolved }: Report,
  requirement_id: string,
): Omit<Verdict, 'hypothesis_id'> {
  const evidence = claims
    .filter(({ requirement_ids }) => requirement_ids.includes(requirement_id))
    .flatMap(({ id, text, stance = 'neutral', status, citations }) =>
      stance === 'neutral' || status === 'stale'
        ? []
        : [{ claim_id: id, text, stance, status, citations }],
    );
  const verdict = balanceOf(evidence);
  const verified = evidence.filter(({ status }) => status === 'verified');
  return {
    verdict,
    provisional: verdict !== balanceOf(verified),
    evidence,
    gaps: unresolved
      .filter((gap) => gap.requirement_id === requirement_id)
      .map(({ reason }) => reason),
  };
}

function balanceOf(evidence: Evidence[]): Verdict['verdict'] {
  const stances = new Set(evidence.map(({ stance }) => stance));
  if (stances.size === 0) return 'no_evidence';
  if (stances.size > 1) return 'mixed';
  return stances.has('supports') ? 'supported' : 'contradicted';
}
