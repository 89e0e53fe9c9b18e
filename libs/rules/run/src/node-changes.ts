import type {
  Inheritance,
  NodeStatus,
  RunEvent,
  Variant,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { inheritedNodes } from './continuation/nodes';
import { tasksAhead } from './modes';
import { modelFor } from './roles';
import {
  jobOf,
  nodeOf,
  proposalOf,
  type Entry,
  type Node,
  type Proposal,
  type Run,
} from './state';

export const newNode = (
  node: Pick<Node, 'id' | 'question'> & Partial<Node>,
): Node => ({
  parent_id: null,
  depth: 0,
  status: 'planning',
  requirement_ids: [],
  check_ids: [],
  depends_on: [],
  child_ids: [],
  parts: [],
  proposals: [],
  entries: [],
  replans: 0,
  ...node,
});

export const firstStatus = (is_leaf = false): NodeStatus =>
  is_leaf ? 'ready' : 'planning';

const byId = <Item extends { id: string }>(items: Item[]) =>
  Object.fromEntries(items.map((item) => [item.id, item]));

export const withNodes = (run: Run, nodes: Node[]): Run => ({
  ...run,
  nodes: { ...run.nodes, ...byId(nodes) },
});

export const changeNode = (run: Run, id: string, change: Partial<Node>): Run =>
  withNodes(run, [{ ...nodeOf(run, id), ...change }]);

export function changeProposal(
  run: Run,
  node_id: string,
  candidate_id: string,
  change: Partial<Proposal>,
): Run {
  const proposals = nodeOf(run, node_id).proposals.map((proposal) =>
    proposal.candidate.id === candidate_id
      ? { ...proposal, ...change }
      : proposal,
  );
  return changeNode(run, node_id, { proposals });
}

export function split(
  run: Run,
  { node_id, child_ids }: Variant<RunEvent, 'SplitApproved'>,
): Run {
  const parent = nodeOf(run, node_id);
  const idOf = (key: string) =>
    present(child_ids[parent.parts.findIndex((part) => part.key === key)], key);
  const children = parent.parts.map(
    ({ key, question, requirement_ids, check_ids = [], depends_on, leaf }) =>
      newNode({
        id: idOf(key),
        parent_id: node_id,
        depth: parent.depth + 1,
        question,
        status: depends_on.length > 0 ? 'waiting' : firstStatus(leaf),
        ...(leaf && { is_leaf: true }),
        requirement_ids,
        check_ids,
        depends_on: depends_on.map(idOf),
      }),
  );
  return withNodes(run, [
    {
      ...parent,
      status: 'waiting',
      child_ids: [...parent.child_ids, ...child_ids],
    },
    ...children,
  ]);
}

export function propose(
  run: Run,
  {
    node_id,
    job_id,
    candidate,
    artifacts,
  }: Variant<RunEvent, 'CandidateProposed'>,
): Run {
  const { task } = jobOf(run, job_id);
  const node = nodeOf(run, node_id);
  const amended = node.amending && proposalOf(node, node.amending);
  const proposal = {
    node_id,
    candidate,
    task,
    model: modelFor(run, task).name,
    requirement_revision: run.requirement_revision,
    accepted: false,
    ...(amended && { amendments: (amended.amendments ?? 0) + 1 }),
  };
  const proposed = changeNode(
    { ...run, artifacts: { ...run.artifacts, ...byId(artifacts) } },
    node_id,
    {
      proposals: [...node.proposals, proposal],
      ...(amended && { amending: undefined }),
    },
  );
  return enter(proposed, node_id, { task, candidate_id: candidate.id });
}

/** The review waits for every job that the node's status asks for. */
export function enter(run: Run, node_id: string, entry: Entry): Run {
  const before = nodeOf(run, node_id);
  const node = { ...before, entries: [...before.entries, entry] };
  const status = tasksAhead(run, node).length > 0 ? node.status : 'verifying';
  return withNodes(run, [{ ...node, status }]);
}

export function inherit(run: Run, inheritance: Inheritance): Run {
  const { requirements, deliverable, checks, artifacts } = inheritance;
  return withNodes(
    { ...run, requirements, deliverable, checks, artifacts: byId(artifacts) },
    inheritedNodes(run, inheritance).map(newNode),
  );
}
