import type { NodeView } from '@inquest/contracts';
import {
  useViewportStore,
  Controls,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  type Edge,
} from '@xyflow/react';
import { useEffect, useMemo, useRef, type KeyboardEvent } from 'react';
import { toneOf } from '../../design/badge';
import { cardFor, neighbour, openingView, place, type Shape } from './layout';
import { NodeCard, type CardNode } from './node-card';

const NODE_TYPES = { card: NodeCard };

interface Props {
  nodes: NodeView[];
  /** Room is kept for all of these, so that nothing moves during a replay. */
  all_nodes: NodeView[];
  chosen_id?: string;
  is_moving: boolean;
  onChoose: (id: string) => void;
}

export const Graph = (props: Props) => (
  <ReactFlowProvider>
    <Flow {...props} />
  </ReactFlowProvider>
);

function Flow({ nodes, all_nodes, chosen_id, is_moving, onChoose }: Props) {
  const flow = useReactFlow();
  // The view follows the graph as it grows, until the reader moves it.
  const isSteered = useRef(false);
  const steer = () => void (isSteered.current = true);
  const width = useViewportStore((pane) => pane.width);
  const height = useViewportStore((pane) => pane.height);
  const card = cardFor(width);
  // As text, so that a change of status lays nothing out again.
  const shape = JSON.stringify(all_nodes, ['id', 'parent_id']);
  const places = useMemo(
    () => place(JSON.parse(shape) as Shape, card),
    [shape, card],
  );
  useEffect(() => {
    if (isSteered.current || !flow.viewportInitialized) return;
    void flow.setViewport(openingView(places, card, { width, height }));
  }, [flow, places, card, width, height]);

  const cards = useMemo(
    () =>
      nodes.map((node): CardNode => ({
        id: node.id,
        type: 'card',
        position: places.get(node.id) ?? { x: 0, y: 0 },
        ...card,
        measured: card,
        data: { node, is_chosen: node.id === chosen_id },
      })),
    [nodes, places, card, chosen_id],
  );
  const edges = useMemo(() => nodes.flatMap(edgeTo), [nodes]);

  function moveByArrow(event: KeyboardEvent) {
    const id = chosen_id && neighbour(nodes, places, chosen_id, event.key);
    const corner = id && places.get(id);
    if (event.key.startsWith('Arrow')) event.preventDefault();
    if (!corner) return;
    onChoose(id);
    steer();
    event.currentTarget
      .querySelector<HTMLElement>(`[data-node="${id}"]`)
      ?.focus({ preventScroll: true });
    void flow.setCenter(corner.x + card.width / 2, corner.y + card.height / 2, {
      zoom: flow.getZoom(),
    });
  }

  return (
    <section
      className="graph"
      aria-label="Graph. The arrow keys move between nodes."
      data-still={!is_moving || undefined}
      onKeyDown={moveByArrow}
    >
      <ReactFlow
        nodes={cards}
        edges={edges}
        nodeTypes={NODE_TYPES}
        onNodeClick={(_, { id }) => onChoose(id)}
        onMove={(event) => event && steer()}
        minZoom={0.02}
        nodesDraggable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        // The wheel and the space bar go on scrolling the page.
        zoomOnScroll={false}
        preventScrolling={false}
        panActivationKeyCode={null}
        deleteKeyCode={null}
      >
        <Controls
          showInteractive={false}
          orientation="horizontal"
          onZoomIn={steer}
          onZoomOut={steer}
          onFitView={steer}
        />
      </ReactFlow>
    </section>
  );
}

function edgeTo({ id, parent_id, status }: NodeView): Edge[] {
  if (!parent_id) return [];
  return [{ id, source: parent_id, target: id, className: toneOf(status) }];
}
