import type { Citation, Report, Verification } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { citationsOf, withAnchor } from '@inquest/rules/evidence';
import type { Run } from '../state';

export const citationsToVerify = (run: Run, report: Report): Citation[] =>
  citationsOf(report).map((citation) =>
    withAnchor(citation, run.artifacts[citation.artifact_id]),
  );

/** `rechecked` is `citationsToVerify` as they now stand. */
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
