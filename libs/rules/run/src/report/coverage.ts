import type {
  Gap,
  ReportClaim,
  Requirement,
  RequirementState,
} from '@inquest/contracts';
import { distinctBy } from '@inquest/prelude';
import { abridge } from '@inquest/text';
import {
  acceptedIn,
  currentProposals,
  descendantsOf,
  liveChildrenOf,
  offeringsOf,
} from '../graph';
import { nodeOf, ROOT_ID, runSpecOf, type Node, type Run } from '../state';

/** A run that ended before it listed any requirement has one: its problem. */
function requirementsOf(run: Run): Requirement[] {
  if (run.requirements.length > 0 || !run.stop) return run.requirements;
  return [{ id: 'R1', text: abridge(runSpecOf(run).problem, 300) }];
}

/** Every gap from the root down. No parent can hide one that a part left. */
export function gapsOf(run: Run, claims: ReportClaim[]): Gap[] {
  const root = nodeOf(run, ROOT_ID);
  const nodes = [root, ...descendantsOf(run, root)].filter(
    ({ status }) => status !== 'superseded',
  );
  const own = (node: Node) => [
    ...(acceptedIn(run, node)?.candidate.unresolved ?? []),
    ...(node.status === 'unresolved' ? leftBy(run, node) : []),
  ];
  // A parent that repeats its part's gap adds nothing.
  const news = (node: Node) => {
    const below = descendantsOf(run, node)
      .filter((part) => nodes.includes(part))
      .flatMap(own);
    return own(node).filter(
      ({ requirement_id }) =>
        !below.some((gap) => gap.requirement_id === requirement_id),
    );
  };
  const gaps = [
    ...nodes.flatMap(news),
    ...claims.filter(({ status }) => status === 'stale').flatMap(goneStale),
  ];
  return distinctBy(gaps, (gap) => `${gap.requirement_id} ${gap.reason}`);
}

/** What a node left open, unless a part of it has answered that or already says why not. */
function leftBy(run: Run, node: Node): Gap[] {
  // Its answer went into the root's, whose critic then ruled on every claim that was open.
  if (
    nodeOf(run, ROOT_ID).status === 'accepted' &&
    currentProposals(run, node).some(
      ({ candidate }) => candidate.unresolved.length === 0,
    )
  )
    return [];
  const owed =
    node.id === ROOT_ID
      ? requirementsOf(run).map(({ id }) => id)
      : node.requirement_ids;
  const accepted = offeringsOf(run, node).filter(
    (proposal) => proposal.accepted,
  );
  const accounted = [
    ...accepted.flatMap(({ candidate }) => candidate.claims),
    ...liveChildrenOf(run, node),
  ].flatMap(({ requirement_ids }) => requirement_ids);
  const where =
    node.id === ROOT_ID
      ? ''
      : `"${abridge(node.question, 120)}" ${node.proposals.length > 0 ? 'did not pass review' : 'went unanswered'}. `;
  const reason = `${where}${node.reason}`;
  return owed
    .filter((id) => !accounted.includes(id))
    .map((requirement_id) => ({ requirement_id, reason }));
}

const goneStale = ({ id, requirement_ids }: ReportClaim): Gap[] =>
  requirement_ids.map((requirement_id) => ({
    requirement_id,
    reason: `The text that ${id} cites has changed.`,
  }));

export function requirementStates(
  run: Run,
  claims: ReportClaim[],
  gaps: Gap[],
): RequirementState[] {
  const statusOf = (id: string): RequirementState['status'] => {
    const statuses = claims
      .filter((claim) => claim.requirement_ids.includes(id))
      .map(({ status }) => status);
    const hasGap = gaps.some(({ requirement_id }) => requirement_id === id);
    if (statuses.includes('verified') && !hasGap) return 'verified';
    if (!run.stop) return 'open';
    return statuses.some((status) => status !== 'stale')
      ? 'provisional'
      : 'unresolved';
  };
  return requirementsOf(run).map((requirement) => ({
    ...requirement,
    status: statusOf(requirement.id),
  }));
}
