import type { Citation, Report, Verification } from '@inquest/contracts';
import { present } from '@inquest/prelude';

/** `rechecked` is the report's citations as they now stand, claim by claim. */
export function verification(
  report: Report,
  rechecked: Citation[],
): Verification {
  const citations = report.claims
    .flatMap((claim) => claim.citations.map(() => claim.id))
    .map((claim_id, index) => ({
      ...present(rechecked[index], `a citation of ${claim_id}`),
      claim_id,
    }));
  const count = (status: Citation['status']) =>
    citations.filter((citation) => citation.status === status).length;
  return {
    run_id: report.run_id,
    current: count('current'),
    moved: count('moved'),
    stale: count('stale'),
    citations,
  };
}
