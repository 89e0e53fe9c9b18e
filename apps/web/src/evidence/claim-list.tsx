import { isCommitPath, placeOf, shortCommit } from '@inquest/rules/evidence';
import { printable } from '@inquest/text';
import { FileCode } from 'lucide-react';
import { use } from 'react';
import { Badge } from '../design/badge';
import { Section } from '../design/section';
import { Line } from '../text/line';
import {
  EvidenceContext,
  type ShownCitation,
  type ShownClaim,
} from './context';
import { Objection } from './objection';

export function ClaimList({ title = 'Claims' }) {
  const { claims } = use(EvidenceContext);
  if (claims.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="claims">
        {claims.map((claim) => (
          <ClaimRow key={claim.id} claim={claim} />
        ))}
      </ul>
    </Section>
  );
}

function ClaimRow({ claim }: { claim: ShownClaim }) {
  const { open } = use(EvidenceContext);
  return (
    <li>
      <span className="id">{claim.id}</span>
      <div>
        <p>
          <Line text={claim.text} />
        </p>
        <Objection claim={claim} />
        <div className="row">
          {claim.stance && <Badge status={claim.stance} />}
          {claim.status && <Badge status={claim.status} />}
          {claim.citations.length === 0 && (
            <span className="hint">Analytical: it cites nothing.</span>
          )}
          {claim.citations.map((citation, citation_index) => (
            <button
              key={citation_index}
              className="citation"
              onClick={() => open({ claim_id: claim.id, citation_index })}
            >
              <FileCode aria-hidden />
              {labelOf(citation)}
              {citation.status !== 'current' && (
                <Badge status={citation.status} />
              )}
            </button>
          ))}
        </div>
      </div>
    </li>
  );
}

/** A replaced line and its successor share a place, but not a commit. */
function labelOf(citation: ShownCitation): string {
  const { kind, path, commit } = citation;
  const place = printable(placeOf(citation));
  return kind === 'commit' && commit && !isCommitPath(path)
    ? `${place} at ${shortCommit(commit)}`
    : place;
}
