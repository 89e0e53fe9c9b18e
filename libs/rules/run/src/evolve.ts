import type { Dated, RunEvent } from '@inquest/contracts';
import { descendantsOf, unsettledNodes } from './graph';
import { evolveJobs, withRead } from './jobs';
import {
  changeNode,
  changeProposal,
  enter,
  firstStatus,
  inherit,
  newNode,
  propose,
  split,
  withNodes,
} from './node-changes';
import { nodeOf, proposalOf, ROOT_ID, type Node, type Run } from './state';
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
