import type { RunEvent } from '@inquest/contracts';
import { breach, only, type Breaches, type Logged } from './log';

/** Acceptance needs the critic's support and the host's checks, for that candidate and today's requirements. */
export function* auditAcceptances(run: Logged<RunEvent>[]): Breaches {
  const supported = new Map<string, boolean>();
  for (const entry of only(
    run,
    'ConstraintsAdded',
    'CandidateReviewed',
    'NodeAccepted',
  )) {
    const { event } = entry;
    if (event.type === 'ConstraintsAdded') supported.clear();
    else if (event.type === 'CandidateReviewed') {
      const { review, receipt } = event;
      supported.set(
        `${event.node_id} ${receipt.candidate_id}`,
        review.verdict === 'supported' &&
          receipt.checks.every(({ passed }) => passed),
      );
    } else if (!supported.get(`${event.node_id} ${event.candidate_id}`)) {
      const message = `${event.node_id} accepted ${event.candidate_id} without a supporting review.`;
      yield breach('reviewed', entry, message);
    }
  }
}
