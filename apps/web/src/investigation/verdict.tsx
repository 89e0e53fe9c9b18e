import { fragmentOf, type VerdictView } from '@inquest/contracts';
import {
  evidenceLabel,
  lineRange,
  printable,
  verdictLabel,
} from '@inquest/core';
import { Badge } from '../design/badge';
import { Line } from '../text/line';

const TONES = {
  supported: 'good',
  contradicted: 'bad',
  mixed: 'warn',
  no_evidence: 'plain',
} as const;

/** It shows the investigation's own copy of each quote, which outlives the run. */
export const Verdict = ({ verdict }: { verdict: VerdictView }) => (
  <div className="aside verdict">
    <div className="row">
      <Badge
        status={verdict.verdict}
        label={`Challenge: ${verdictLabel(verdict)}`}
        tone={verdict.provisional ? 'warn' : TONES[verdict.verdict]}
      />
      <a className="hint push" href={fragmentOf('runs', verdict.run_id)}>
        Open the run
      </a>
    </div>
    {verdict.evidence.map((evidence) => (
      <div key={evidence.claim_id}>
        <p>
          <strong>{evidenceLabel(evidence)}:</strong>{' '}
          <Line text={evidence.text} />
        </p>
        {evidence.citations.map((citation, index) => (
          <details key={index}>
            <summary>{printable(lineRange(citation))}</summary>
            <pre>{printable(citation.quote)}</pre>
          </details>
        ))}
      </div>
    ))}
    {verdict.gaps.map((gap) => (
      <p key={gap} className="hint">
        Unresolved: <Line text={gap} />
      </p>
    ))}
  </div>
);
