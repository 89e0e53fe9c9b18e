import { runSpecOf, type Node, type Run } from './state';

const NARROW_REQUIREMENTS = 2;

/** The host decides this. A model keeps to a length that it is given, but not to one that it must first judge to apply. */
export function isNarrow(run: Run, node: Node): boolean {
  const { postmortem, challenge } = runSpecOf(run);
  return (
    Object.keys(run.nodes).length === 1 &&
    node.requirement_ids.length <= NARROW_REQUIREMENTS &&
    !(run.deliverable === 'plan' || postmortem || challenge)
  );
}
