import type {
  Citation,
  Inheritance,
  InheritedNode,
  NodeStatus,
} from '@inquest/contracts';
import { citationsOf } from '@inquest/rules/evidence';
import { abridge } from '@inquest/text';
import {
  acceptedIn,
  anchored,
  childrenOf,
  citedBy,
  liveChildrenOf,
} from '../graph';
import { nodeOf, ROOT_ID, type Node, type Proposal, type Run } from '../state';
import { problemAsSteered } from '../steering/inputs';
import { staleIn } from '../tasks/receipt';

const REQUIREMENT_CHARACTERS = 300;

const acceptedProposals = (run: Run) =>
  Object.values(run.nodes).flatMap((node) => acceptedIn(run, node) ?? []);

export const citationsToInherit = (run: Run): Citation[] =>
  anchored(
    run,
    acceptedProposals(run).flatMap(({ candidate }) => citationsOf(candidate)),
  );

/**
 * What a run with this problem takes over from one that has ended.
 * `rechecked` is `citationsToInherit` as they now stand.
 */
export function inheritanceOf(
  run: Run,
  problem: string,
  rechecked: Citation[],
): Inheritance {
  const accepted = acceptedProposals(run);
  const sound = accepted.filter(
    ({ candidate }) => staleIn(candidate, rechecked).length === 0,
  );
  const added = problem.slice(problemAsSteered(run).length).trim();
  // With no requirements yet, the root's planner lists them for the whole problem.
  const requirements =
    added && run.requirements.length > 0
      ? [
          ...run.requirements,
          {
            id: `R${run.requirements.length + 1}`,
            text: abridge(added, REQUIREMENT_CHARACTERS),
          },
        ]
      : run.requirements;
  const root = {
    ...nodeOf(run, ROOT_ID),
    question: problem,
    requirement_ids: requirements.map(({ id }) => id),
  };
  const earlier = { run, sound };
  const nodes = added ? reopen(earlier, root) : carry(earlier, root);
  const kept = sound.filter(({ node_id }) =>
    nodes.some(({ id, answer }) => answer && id === node_id),
  );
  return {
    run_id: run.id,
    requirements,
    deliverable: run.deliverable,
    checks: run.checks,
    nodes,
    artifacts: citedBy(run, kept),
    stale_node_ids: accepted
      .filter((proposal) => !sound.includes(proposal))
      .map(({ node_id }) => node_id),
  };
}

interface EarlierWork {
  run: Run;
  /** The accepted proposals whose citations still match. */
  sound: Proposal[];
}

const answerOf = ({ sound }: EarlierWork, node: Node) =>
  sound.find(({ node_id }) => node_id === node.id);

const hasNoGap = (run: Run, node: Node): boolean =>
  node.status === 'accepted' &&
  acceptedIn(run, node)?.candidate.unresolved.length === 0 &&
  liveChildrenOf(run, node).every((child) => hasNoGap(run, child));

/** A finished node stays finished, and a split stands if any of its work does. */
function carry(earlier: EarlierWork, node: Node): InheritedNode[] {
  const { run } = earlier;
  const answer = answerOf(earlier, node);
  if (answer && hasNoGap(run, node)) return [copy(node, 'accepted', answer)];
  const parts = liveChildrenOf(run, node).flatMap((child) =>
    carry(earlier, child),
  );
  if (!parts.some((part) => part.answer)) return reopen(earlier, node);
  const replaced = childrenOf(run, node).filter(
    ({ status }) => status === 'superseded',
  );
  return [copy(node, 'waiting'), ...parts, ...salvage(earlier, node, replaced)];
}

/** To be planned again, with whatever was accepted in it or below it to build on. */
function reopen(earlier: EarlierWork, node: Node): InheritedNode[] {
  const answer = answerOf(earlier, node);
  const status = node.depends_on.length > 0 ? 'waiting' : 'planning';
  const below = answer
    ? []
    : salvage(earlier, node, childrenOf(earlier.run, node));
  return [copy(node, status, answer), ...below];
}

/** The topmost answers in branches that are given up, hung directly under `parent`. */
const salvage = (
  earlier: EarlierWork,
  parent: Node,
  branches: Node[],
): InheritedNode[] =>
  branches.flatMap((node) => {
    const answer = answerOf(earlier, node);
    if (!answer) return salvage(earlier, parent, childrenOf(earlier.run, node));
    const moved = {
      ...node,
      parent_id: parent.id,
      depth: parent.depth + 1,
      depends_on: [],
    };
    return [copy(moved, 'superseded', answer)];
  });

function copy(
  node: Node,
  status: NodeStatus,
  proposal?: Proposal,
): InheritedNode {
  const {
    id,
    parent_id,
    depth,
    question,
    requirement_ids,
    check_ids,
    depends_on,
  } = node;
  const place = {
    id,
    parent_id,
    depth,
    question,
    status,
    requirement_ids,
    check_ids,
    depends_on,
  };
  if (!proposal) return place;
  const { candidate, task, model, review, receipt } = proposal;
  return {
    ...place,
    answer: { candidate, task, model, review, receipt },
    comparison: node.comparison,
  };
}
