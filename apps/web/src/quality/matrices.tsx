import type { Matrix } from '@inquest/contracts';
import { Badge } from '../design/badge';
import { ListSection } from '../design/section';
import { Term } from '../design/term';
import { Line } from '../text/line';

export const Matrices = ({ matrices }: { matrices: Matrix[] }) =>
  matrices.length > 0 && (
    <section className="card padded stack" aria-label="Candidates by check">
      <div>
        <h2>Candidates by check</h2>
        <p className="muted">
          “Not selected” does not mean wrong, and “not assessed” means no
          verdict yet.
        </p>
      </div>
      {matrices.map((matrix) => (
        <NodeMatrix key={matrix.node_id} matrix={matrix} />
      ))}
    </section>
  );

function NodeMatrix({ matrix }: { matrix: Matrix }) {
  const { node_id, question, candidates, checks, correction } = matrix;
  const missing = matrix.missing_drafts.map(
    ({ role, reason }) => `The ${role}’s: ${reason}`,
  );
  return (
    <>
      <div className="matrix" tabIndex={0}>
        <table aria-label={`Candidates of ${node_id}`}>
          <thead>
            <tr>
              <td>
                <span className="id">{node_id}</span> <Line text={question} />
              </td>
              {candidates.map(({ id, role, model, is_correction, outcome }) => (
                <th key={id} scope="col">
                  {id} <Badge status={outcome} />
                  <p className="hint">
                    {is_correction ? 'correction' : role}, {model}
                  </p>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {checks.map(({ id, text, requirement_id, relation, marks }) => (
              <tr key={id}>
                <th scope="row">
                  <Line text={text} />
                  <p className="hint">
                    {id}, for {requirement_id} · relation: {relation}
                  </p>
                </th>
                {marks.map(({ candidate_id, mark, reason }) => (
                  <td key={candidate_id}>
                    <Badge status={mark} />
                    <p className="hint">{reason && <Line text={reason} />}</p>
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <dl className="terms">
        <Term name="Critic" text={matrix.reason ?? ''} />
        <Term name="Correction" text={correction?.instruction ?? ''} />
      </dl>
      <ListSection title="Missing drafts" items={missing} />
      <ListSection title="Open issues" items={matrix.issues} />
    </>
  );
}
