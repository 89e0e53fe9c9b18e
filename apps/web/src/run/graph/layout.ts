import { Graph, layout, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import type { NodeView } from '@inquest/contracts';
import { getViewportForBounds, type Viewport } from '@xyflow/react';

type Size = { width: number; height: number };

const WIDE_CARD = { width: 288, height: 96 };
const NARROW_CARD = { width: 184, height: 116 };

/** Two levels fit side by side, even on a phone. */
export const cardFor = (pane_width: number): Size =>
  pane_width < 480 ? NARROW_CARD : WIDE_CARD;

const MARGIN = 16;
const READABLE_ZOOM = 0.7;

export type Shape = Pick<NodeView, 'id' | 'parent_id'>[];
export type Places = Map<string, { x: number; y: number }>;

/** The top left corner of each card: the root at the left, and siblings in their order. */
export function place(shape: Shape, card: Size): Places {
  const graph = new Graph<GraphLabel, NodeLabel, object>();
  graph.setGraph({ rankdir: 'LR', nodesep: 18, ranksep: card.width / 5 });
  for (const { id } of shape) graph.setNode(id, { ...card });
  for (const { id, parent_id } of shape) {
    if (parent_id) graph.setEdge(parent_id, id, {});
  }
  // A tree has no crossings to remove.
  layout(graph, { disableOptimalOrderHeuristic: true });
  return new Map(
    shape.map(({ id }) => {
      const { x = 0, y = 0 } = graph.node(id);
      return [id, { x: x - card.width / 2, y: y - card.height / 2 }];
    }),
  );
}

/** The whole graph where that can be read, and otherwise its root with what is near. */
export function openingView(places: Places, card: Size, pane: Size): Viewport {
  const corners = [...places.values()];
  const width = Math.max(...corners.map(({ x }) => x)) + card.width;
  const height = Math.max(...corners.map(({ y }) => y)) + card.height;
  const bounds = { x: 0, y: 0, width, height };
  const whole = getViewportForBounds(
    bounds,
    pane.width,
    pane.height,
    0,
    1,
    `${MARGIN}px`,
  );
  if (whole.zoom >= READABLE_ZOOM) return whole;
  const root_y = (corners[0]?.y ?? 0) + card.height / 2;
  return {
    x: MARGIN,
    y: pane.height / 2 - root_y * READABLE_ZOOM,
    zoom: READABLE_ZOOM,
  };
}

/** Where an arrow key leads: to the parent, to the first child, or along the column. */
export function neighbour(
  shape: Shape,
  places: Places,
  from_id: string,
  key: string,
): string | undefined {
  const at = (id: string) => places.get(id) ?? { x: 0, y: 0 };
  const column = shape
    .map(({ id }) => id)
    .filter((id) => at(id).x === at(from_id).x)
    .sort((a, b) => at(a).y - at(b).y);
  const row = column.indexOf(from_id);
  return {
    ArrowLeft: shape.find(({ id }) => id === from_id)?.parent_id ?? undefined,
    ArrowRight: shape.find(({ parent_id }) => parent_id === from_id)?.id,
    ArrowUp: column[row - 1],
    ArrowDown: column[row + 1],
  }[key];
}
