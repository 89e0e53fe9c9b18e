import type { NodeView } from '@inquest/contracts';
import { abridge } from '@inquest/text';
import { Handle, Position, type Node, type NodeProps } from '@xyflow/react';
import { memo } from 'react';
import { Badge, toneOf } from '../../design/badge';
import { Line } from '../../text/line';

export type CardNode = Node<{ node: NodeView; is_chosen: boolean }>;

export const NodeBadge = ({ status }: Pick<NodeView, 'status'>) => (
  // To a reader, `ready` would suggest that it is done.
  <Badge status={status} label={status === 'ready' ? 'Solving' : undefined} />
);

const Card = memo(function Card({ node, is_chosen }: CardNode['data']) {
  return (
    <button
      className="node-card"
      data-node={node.id}
      data-status={node.status}
      data-tone={toneOf(node.status)}
      aria-pressed={is_chosen}
      tabIndex={is_chosen ? 0 : -1}
    >
      <span className="row">
        <span className="id">{node.id}</span>
        <span className="hint">
          {node.depends_on.length > 0 && `after ${node.depends_on.join(', ')}`}
        </span>
        <NodeBadge status={node.status} />
      </span>
      <span className="question">
        <Line text={abridge(node.question.slice(0, 1000), 140)} />
      </span>
      <Handle type="target" position={Position.Left} isConnectable={false} />
      <Handle type="source" position={Position.Right} isConnectable={false} />
    </button>
  );
});

export const NodeCard = ({ data }: NodeProps<CardNode>) => <Card {...data} />;
