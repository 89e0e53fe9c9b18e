import { useState, type ReactNode } from 'react';
import { Badge } from '../design/badge';
import { Dialog } from '../design/dialog';
import { Line } from '../text/line';
import { EvidenceContext, type Opened, type ShownClaim } from './context';
import { Excerpt } from './excerpt';
import { Objection } from './objection';

interface Props {
  run_id: string;
  claims: ShownClaim[];
  /** When the citations' statuses were true, such as "just now". */
  as_of: string;
  children: ReactNode;
}

/** Lets every claim and citation inside it open the text that it rests on. */
export function Evidence({ run_id, claims, as_of, children }: Props) {
  const [opened, open] = useState<Opened>();
  const claim = claims.find(({ id }) => id === opened?.claim_id);
  const citations = claim?.citations.filter(
    (_, index) => index === (opened?.citation_index ?? index),
  );
  return (
    <EvidenceContext value={{ claims, open }}>
      {children}
      {claim && (
        <Dialog
          title={`Evidence for ${claim.id}`}
          sheet
          onClose={() => open(undefined)}
        >
          <p className="lead">
            <Line text={claim.text} />{' '}
            {claim.status && <Badge status={claim.status} />}
          </p>
          <Objection claim={claim} />
          {citations?.length === 0 && (
            <p className="muted">It rests on reasoning, and cites nothing.</p>
          )}
          {citations?.map((citation, index) => (
            <Excerpt
              key={index}
              run_id={run_id}
              citation={citation}
              as_of={as_of}
            />
          ))}
        </Dialog>
      )}
    </EvidenceContext>
  );
}
