import type { NodeView, RunView } from '@inquest/contracts';
import { abridge } from '@inquest/text';
import { Notice } from '../../design/notice';
import { Requirements } from '../../report/requirements';
import { Line } from '../../text/line';
import { NodeBadge } from '../graph/node-card';
import { CandidateDetails } from './candidate';
import { Jobs } from './jobs';

interface Props {
  run: RunView;
  node: NodeView;
  is_past: boolean;
}

export function NodePanel({ run, node, is_past }: Props) {
  const latest = node.candidates.at(-1);
  return (
    <section
      className="panel stack"
      aria-label={`Node ${node.id}`}
      tabIndex={0}
    >
      <div className="row">
        <span className="id">{node.id}</span>
        <NodeBadge status={node.status} />
      </div>
      <h2>
        <Line text={abridge(node.question, 600)} />
      </h2>
      {node.reason && (
        <Notice tone="warn">
          {node.status === 'unresolved' ? 'Unresolved: ' : 'Planned again: '}
          <Line text={node.reason} />
        </Notice>
      )}
      <Jobs run={run} node={node} at={is_past ? run.version : undefined} />
      {node.candidates.toReversed().map((candidate) => (
        <CandidateDetails
          key={candidate.id}
          run_id={run.id}
          candidate={candidate}
          open={
            candidate === latest || candidate.review?.verdict === 'supported'
          }
        />
      ))}
      <Requirements
        requirements={run.requirements.filter(({ id }) =>
          node.requirement_ids.includes(id),
        )}
      />
    </section>
  );
}
