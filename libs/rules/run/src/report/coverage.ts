import type {
  Gap,
  ReportClaim,
  Requirement,
  RequirementState,
} from '@inquest/contracts';
import { abridge } from '@inquest/text';
import {
  acceptedIn,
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
  const gaps = [
    ...nodes.flatMap((node) => [
      ...(acceptedIn(run, node)?.candidate.unresolved ?? []),
      ...(node.status === 'unresolved' ? leftBy(run, node) : []),
    ]),
    ...claims.filter(({ status }) => status === 'stale').flatMap(goneStale),
  ];
  return [
    ...new Map(
      gaps.map((gap) => [`${gap.requirement_id} ${gap.reason}`, gap]),
    ).values(),
  ];
}

/** What a node left open, unless a part of it has answered that or already says why not. */
function leftBy(run: Run, node: Node): Gap[] {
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
      : `"${abridge(node.question, 120)}" went unanswered. `;
  const reason = `${where}${node.reason}`;
  return owed
    .filter((id) => !accounted.includes(id))
    .map((requirement_id) => ({ requirement_id, reason }));
}

const goneStale = ({ id, requirement_ids }: ReportClaim): Gap[] =>
  requirement_ids.map((requirement_id) => ({
    requirement_id,
    reason: `The text that ${id} cites is no longer in the file.`,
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
