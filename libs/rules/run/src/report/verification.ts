import type {
  Citation,
  Report,
  ReportClaim,
  RequirementState,
  Verification,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { citationsOf } from '@inquest/rules/evidence';
import { counted } from '@inquest/text';
import { anchored } from '../graph';
import type { Run } from '../state';
import { displayText } from './display';

export const citationsToVerify = (run: Run, report: Report): Citation[] =>
  anchored(run, citationsOf(report));

export function staleSummary(
  claims: Pick<ReportClaim, 'status'>[],
): string | undefined {
  const { length } = claims.filter(({ status }) => status === 'stale');
  return length > 0
    ? `What ${counted(length, 'claim cites', 'claims cite')} has changed since it was read, so the answer may no longer hold.`
    : undefined;
}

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
  const claims = report.claims.map((claim) => {
    const isStale = citations.some(
      ({ claim_id, status }) => claim_id === claim.id && status === 'stale',
    );
    return { ...claim, status: isStale ? ('stale' as const) : claim.status };
  });
  return {
    run_id: report.run_id,
    summary: staleSummary(claims) ?? report.stop_reason,
    claims: claims.map(({ id, status }) => ({ id, status })),
    requirements: report.requirements.map((requirement) =>
      afterStale(requirement, claims),
    ),
    current: count('current'),
    moved: count('moved'),
    stale: count('stale'),
    citations,
  };
}

/** The report's Markdown as a verification leaves it. A quote that has only moved keeps the place that the answer names. */
export function verifiedText(
  run: Run,
  report: Report,
  { summary, requirements, citations }: Verification,
): string {
  const claims = report.claims.map((claim): ReportClaim => {
    const found = citations.filter(({ claim_id }) => claim_id === claim.id);
    if (!found.some(({ status }) => status === 'stale')) return claim;
    return {
      ...claim,
      status: 'stale',
      citations: claim.citations.map((citation, index) =>
        found[index]?.status === 'stale'
          ? { ...citation, status: 'stale' }
          : citation,
      ),
    };
  });
  return displayText(
    { ...report, stop_reason: summary, requirements, claims },
    run,
  );
}

function afterStale(
  requirement: RequirementState,
  claims: ReportClaim[],
): RequirementState {
  const own = claims.filter(
    ({ requirement_ids, analytical }) =>
      !analytical && requirement_ids.includes(requirement.id),
  );
  const stale = own.filter(({ status }) => status === 'stale').length;
  if (stale === 0) return requirement;
  return {
    ...requirement,
    status: stale < own.length ? 'provisional' : 'unresolved',
  };
}
