import type {
  Candidate,
  Citation,
  Receipt,
  Review,
  RunEvent,
} from '@inquest/contracts';
import { citationKey, citationsOf } from '@inquest/rules/evidence';
import { counted, lineRange } from '@inquest/text';
import type { Node, Run } from '../state';
import { accept, replanOrLeave } from './task';

/** A stale citation keeps its lines, and so its key. */
export const staleIn = (
  candidate: Candidate,
  rechecked: Citation[],
): Citation[] =>
  citationsOf(candidate).filter((citation) =>
    rechecked.some(
      (now) =>
        now.status === 'stale' && citationKey(now) === citationKey(citation),
    ),
  );

export const acceptIfCurrent = (
  run: Run,
  node: Node,
  candidate: Candidate,
  stale: Citation[],
): RunEvent =>
  stale.length > 0
    ? replanOrLeave(run, node, sourcesChanged(stale))
    : accept(node, candidate);

const sourcesChanged = (stale: Citation[]) =>
  `Cited text changed on disk: ${[...new Set(stale.map(lineRange))].join(', ')}.`;

/** A draft that failed one of the first three checks never became a candidate. */
export function reviewed(
  run: Run,
  node: Node,
  candidate: Candidate,
  review: Review,
  stale: Citation[],
): RunEvent {
  const quotes = counted(citationsOf(candidate).length, 'quote');
  const unread = candidate.claims.filter(({ objection }) => objection).length;
  const receipt: Receipt = {
    candidate_id: candidate.id,
    requirement_revision: run.requirement_revision,
    checks: [
      {
        name: 'schema',
        passed: true,
        detail: `A well-formed reply with ${counted(candidate.claims.length, 'claim')}.`,
      },
      {
        name: 'references',
        passed: true,
        detail: `${quotes} copied from lines that an agent was shown.${unread > 0 ? ` ${counted(unread, 'claim')} also cited other lines, and cannot be verified.` : ''}`,
      },
      {
        name: 'coverage',
        passed: true,
        detail: `Accounts for ${node.requirement_ids.join(', ')}.`,
      },
      {
        name: 'sources',
        passed: stale.length === 0,
        detail:
          stale.length > 0
            ? sourcesChanged(stale)
            : `${quotes} still on disk after the review.`,
      },
      {
        name: 'critic',
        passed: review.verdict === 'supported',
        detail: review.reason,
      },
    ],
  };
  return { type: 'CandidateReviewed', node_id: node.id, review, receipt };
}
