import type { NodeView, Receipt } from '@inquest/contracts';
import { Badge, ToneIcon } from '../../design/badge';
import { ListSection, Section } from '../../design/section';
import { ClaimList } from '../../evidence/claim-list';
import { Evidence } from '../../evidence/evidence';
import { Line } from '../../text/line';
import { Prose } from '../../text/prose';
import { sentenceCase } from '../../text/words';

interface Props {
  run_id: string;
  candidate: NodeView['candidates'][number];
  open: boolean;
}

export function CandidateDetails({ run_id, candidate, open }: Props) {
  const { id, role, model, inherited, claims, review, receipt } = candidate;
  return (
    <details className="candidate" open={open}>
      <summary>
        <strong>Candidate {id}</strong>
        <Badge status={review?.verdict ?? 'not_assessed'} />
      </summary>
      <Evidence
        run_id={run_id}
        claims={claims.map((claim) => ({
          ...claim,
          objection:
            review?.objections?.find(({ claim_id }) => claim_id === claim.id)
              ?.reason ?? claim.objection,
        }))}
        as_of="when it was read"
      >
        <div className="stack">
          <p className="hint">
            By the {role}, {model}
            {inherited && ', in the earlier run'}
          </p>
          <Prose text={candidate.answer} />
          {review && (
            <Section title="Critic’s verdict">
              <p>
                <Line text={review.reason} />
              </p>
            </Section>
          )}
          <ListSection title="Critic’s issues" items={review?.issues ?? []} />
          {receipt && <Checks receipt={receipt} />}
          <ClaimList />
          <ListSection title="Assumptions" items={candidate.assumptions} />
          <ListSection title="Open points" items={candidate.open_points} />
        </div>
      </Evidence>
    </details>
  );
}

const Checks = ({ receipt }: { receipt: Receipt }) => (
  <Section title="Receipt">
    <ul className="checklist">
      {receipt.checks.map(({ name, passed, detail }) => (
        <li key={name}>
          <ToneIcon tone={passed ? 'good' : 'bad'} />
          <span>
            <strong>
              {sentenceCase(name)} {passed ? 'passed' : 'failed'}.
            </strong>{' '}
            <span className="muted">
              <Line text={detail} />
            </span>
          </span>
        </li>
      ))}
    </ul>
  </Section>
);
