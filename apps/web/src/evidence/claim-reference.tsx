import { UNCHECKED } from '@inquest/rules/evidence';
import { use } from 'react';
import { toneOf } from '../design/badge';
import { EvidenceContext } from './context';

/** `[C1]` in an answer. It is marked where there is no such claim, or the claim is in doubt. */
export function ClaimReference({ id }: { id: string }) {
  const { claims, open } = use(EvidenceContext);
  const claim = claims.find((known) => known.id === id);
  if (!claim) return `[${id}] ${UNCHECKED}`;
  const doubt =
    claim.status === 'stale' ? ' stale' : claim.objection ? ' disputed' : '';
  return (
    <button
      className="reference"
      data-tone={toneOf(claim.status ?? '')}
      aria-label={`Evidence for ${id}`}
      title={claim.text}
      onClick={() => open({ claim_id: id })}
    >
      {id}
      {doubt}
    </button>
  );
}
