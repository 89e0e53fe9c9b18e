import type { ReportClaim } from '@inquest/contracts';
import { counted } from '@inquest/text';

/** How many claims there are of each status. Those that cite nothing are counted apart: no review could verify them. */
export function claimCounts(
  claims: { status?: ReportClaim['status']; citations: unknown[] }[],
): { status: ReportClaim['status']; label: string }[] {
  const cited = claims.filter(({ citations }) => citations.length > 0);
  const counts = (['verified', 'provisional', 'stale'] as const).map(
    (status) => ({
      status,
      noun: `${status} claim`,
      count: cited.filter((claim) => claim.status === status).length,
    }),
  );
  return [
    ...counts,
    {
      status: 'provisional' as const,
      noun: 'uncited statement',
      count: claims.length - cited.length,
    },
  ]
    .filter(({ count }) => count > 0)
    .map(({ status, noun, count }) => ({
      status,
      label: counted(count, noun),
    }));
}
