import type { Contender, Correction, Matrix } from '@inquest/contracts';
import { abridge } from '@inquest/text';
import { contendersOf } from '../graph';
import { ROLE_OF } from '../roles';
import type { Node, Proposal, Run } from '../state';
import { checksOf } from './checks';

export function matrixOf(run: Run, node: Node): Matrix | null {
  const checks = checksOf(run, node);
  const proposals = latestProposals(node);
  if (checks.length === 0 || proposals.length === 0) return null;
  // A comparison from before a replan says nothing of the candidates since.
  const comparison = proposals.some(({ review }) => review)
    ? node.comparison
    : undefined;
  return {
    node_id: node.id,
    question: abridge(node.question, 200),
    candidates: proposals.map(contender),
    missing_drafts: node.entries.flatMap((entry) =>
      'reason' in entry
        ? [{ role: ROLE_OF[entry.task], reason: entry.reason }]
        : [],
    ),
    checks: checks.map((check) => {
      const row = comparison?.checks.find(
        ({ check_id }) => check_id === check.id,
      );
      const marks = proposals.map(
        ({ candidate: { id } }) =>
          row?.marks.find(({ candidate_id }) => candidate_id === id) ?? {
            candidate_id: id,
            mark: 'not_assessed' as const,
            reason: null,
          },
      );
      return { ...check, relation: row?.relation ?? 'unknown', marks };
    }),
    reason: comparison?.reason ?? null,
    issues: node.comparison?.issues ?? [],
    correction: correctionOf(node),
  };
}

/** After a replan, the candidates last compared stay on show until there is a new one. */
function latestProposals(node: Node): Proposal[] {
  const contenders = contendersOf(node);
  if (contenders.length > 0) return contenders;
  const marks = node.comparison?.checks.flatMap((row) => row.marks) ?? [];
  return node.proposals.filter(({ candidate }) =>
    marks.some(({ candidate_id }) => candidate_id === candidate.id),
  );
}

export function contender({
  candidate,
  task,
  model,
  accepted,
  review,
}: Proposal): Contender {
  const isAssessed = review && review.verdict !== 'not_assessed';
  return {
    id: candidate.id,
    role: ROLE_OF[task],
    model,
    is_correction: task === 'correct',
    outcome: accepted
      ? 'selected'
      : isAssessed
        ? 'not_selected'
        : 'not_assessed',
  };
}

export function correctionOf({
  id,
  status,
  correction,
  proposals,
}: Node): Correction | null {
  if (!correction) return null;
  const isDelivered = proposals.some(
    ({ task, inherited }) => task === 'correct' && !inherited,
  );
  return {
    ...correction,
    node_id: id,
    status: isDelivered
      ? 'delivered'
      : status === 'correcting'
        ? 'under_way'
        : 'interrupted',
  };
}
