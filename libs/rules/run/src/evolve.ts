import type {
  Dated,
  Inheritance,
  NodeStatus,
  RunEvent,
  Variant,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { inheritedNodes } from './continuation/nodes';
import { descendantsOf, unsettledNodes } from './graph';
import { evolveJobs, withRead } from './jobs';
import { tasksAhead } from './modes';
import { modelFor } from './roles';
import {
  jobOf,
  nodeOf,
  proposalOf,
  ROOT_ID,
  type Entry,
  type Node,
  type Proposal,
  type Run,
} from './state';
import { evolveSteering } from './steering/evolve';
import { STOP_REASONS } from './stop';

export const newRun = (id: string): Run => ({
  id,
  started_at: 0,
  updated_at: 0,
  requirement_revision: 1,
  settings_revision: 1,
  requirements: [],
  checks: [],
  deliverable: 'answer',
  nodes: {},
  jobs: {},
  artifacts: {},
  artifact_ids: new Set(),
  limitations: [],
  inputs: [],
  pauses: [],
});

export const evolveRun = (run: Run, event: Dated<RunEvent>): Run =>
  apply({ ...run, updated_at: event.at }, event);

function apply(run: Run, event: Dated<RunEvent>): Run {
  switch (event.type) {
    case 'RunStarted': {
      const root = newNode({ id: ROOT_ID, question: event.spec.problem });
      const started = withNodes(
        { ...run, spec: event.spec, started_at: event.at },
        [root],
      );
      const { inheritance, follow_up } = event.spec;
      if (follow_up)
        return withRead(started, {
          artifact_ids: [],
          artifacts: follow_up.artifacts,
        });
      return inheritance ? inherit(started, inheritance) : started;
    }
    case 'RequirementsListed': {
      const { requirements, deliverable } = event;
      const requirement_ids = requirements.map(({ id }) => id);
      return changeNode({ ...run, requirements, deliverable }, ROOT_ID, {
        requirement_ids,
      });
    }
    case 'ChecksWritten':
      return changeNode({ ...run, checks: event.checks }, ROOT_ID, {
        check_ids: event.checks.map(({ id }) => id),
      });

    case 'JobDispatched':
    case 'JobReturned':
    case 'ReplyRejected':
    case 'JobInterrupted':
    case 'JobResumed':
      return evolveJobs(run, event);
    case 'JobWaiting':
      return run;
    case 'LimitationNoted':
      return { ...run, limitations: [...run.limitations, event.text] };

    case 'LeafProposed':
      return changeNode(run, event.node_id, {
        status: 'reviewing_plan',
        parts: [],
      });
    case 'LeafChosen':
      return changeNode(run, event.node_id, {
        status: 'ready',
        parts: [],
        entries: [],
      });
    case 'SplitProposed':
      return changeNode(run, event.node_id, {
        status: 'reviewing_plan',
        parts: event.parts,
      });
    case 'SplitApproved':
      return split(run, event);
    case 'DependenciesSettled':
      return changeNode(run, event.node_id, {
        status: firstStatus(nodeOf(run, event.node_id).is_leaf),
      });
    case 'ChildrenSettled':
      return changeNode(run, event.node_id, {
        status: 'composing',
        entries: [],
      });
    case 'CandidateProposed':
      return propose(run, event);
    case 'DraftAbandoned':
      return enter(run, event.node_id, {
        task: event.task,
        reason: event.reason,
      });
    case 'CandidatesCompared':
      return changeNode(run, event.node_id, { comparison: event.comparison });
    case 'CorrectionOrdered':
      return changeNode(run, event.node_id, {
        status: 'correcting',
        correction: event.order,
      });
    case 'CandidateReviewed':
      return changeProposal(run, event.node_id, event.receipt.candidate_id, {
        review: event.review,
        receipt: event.receipt,
      });
    case 'AmendmentOrdered': {
      const { node_id, candidate_id } = event;
      const { task } = proposalOf(nodeOf(run, node_id), candidate_id);
      return changeNode(run, node_id, {
        status: task === 'compose' ? 'composing' : 'ready',
        entries: [],
        amending: candidate_id,
      });
    }
    case 'NodeAccepted': {
      const accepted = changeNode(run, event.node_id, { status: 'accepted' });
      return changeProposal(accepted, event.node_id, event.candidate_id, {
        accepted: true,
      });
    }
    case 'NodeReplanned': {
      const node = nodeOf(run, event.node_id);
      return withNodes(run, [
        {
          ...node,
          status: 'planning',
          replans: node.replans + 1,
          ...(node.amending && { amending: undefined }),
          reason: event.reason,
        },
        ...descendantsOf(run, node).map((below): Node => ({
          ...below,
          status: 'superseded',
        })),
      ]);
    }
    case 'NodeLeftUnresolved':
      return changeNode(run, event.node_id, {
        status: 'unresolved',
        reason: event.reason,
      });

    case 'InputSaved':
    case 'ConstraintsAdded':
    case 'InputsKept':
    case 'RestartChosen':
    case 'SettingsApplied':
      return evolveSteering(run, event);

    case 'RunPaused':
      return {
        ...run,
        pauses: [
          ...run.pauses,
          { reason: event.reason, message: event.message },
        ],
      };
    case 'RunResumed':
      return {
        ...run,
        pauses: run.pauses.filter(({ reason }) => reason !== event.reason),
      };
    case 'RunStopped': {
      const reason = STOP_REASONS[event.cause];
      const left = unsettledNodes(run).map((node): Node => ({
        ...node,
        status: 'unresolved',
        reason,
      }));
      return withNodes({ ...run, stop: event.cause, pauses: [] }, left);
    }
    case 'RunFinished':
      return { ...run, report: event.report, finished_at: run.updated_at };
  }
}

const newNode = (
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

const firstStatus = (is_leaf = false): NodeStatus =>
  is_leaf ? 'ready' : 'planning';

const byId = <Item extends { id: string }>(items: Item[]) =>
  Object.fromEntries(items.map((item) => [item.id, item]));

const withNodes = (run: Run, nodes: Node[]): Run => ({
  ...run,
  nodes: { ...run.nodes, ...byId(nodes) },
});

const changeNode = (run: Run, id: string, change: Partial<Node>): Run =>
  withNodes(run, [{ ...nodeOf(run, id), ...change }]);

function changeProposal(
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

function split(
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

function propose(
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
function enter(run: Run, node_id: string, entry: Entry): Run {
  const before = nodeOf(run, node_id);
  const node = { ...before, entries: [...before.entries, entry] };
  const status = tasksAhead(run, node).length > 0 ? node.status : 'verifying';
  return withNodes(run, [{ ...node, status }]);
}

function inherit(run: Run, inheritance: Inheritance): Run {
  const { requirements, deliverable, checks, artifacts } = inheritance;
  return withNodes(
    { ...run, requirements, deliverable, checks, artifacts: byId(artifacts) },
    inheritedNodes(run, inheritance).map(newNode),
  );
}
