import type { ReportClaim, ReportView, Verification } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';

/** The report's claims, checked against the files whenever the reader comes back to the page. */
export function useFreshClaims(report: ReportView) {
  const { client, can_write } = useGateway();
  const { data, error } = useQuery({
    queryKey: ['verification', report.run_id],
    queryFn: () => client.runs.verify(report.run_id),
    enabled: can_write && report.claims.length > 0,
  });
  if (data && !error) {
    const claims = report.claims.map((claim) => rechecked(claim, data));
    return { claims, as_of: 'just now', error };
  }
  const as_of = report.sources_checked
    ? 'when the run ended'
    : 'during the run';
  return { claims: report.claims, as_of, error };
}

function rechecked(
  claim: ReportClaim,
  verification: Verification,
): ReportClaim {
  const citations = verification.citations.filter(
    ({ claim_id }) => claim_id === claim.id,
  );
  const isStale = citations.some(({ status }) => status === 'stale');
  return { ...claim, citations, status: isStale ? 'stale' : claim.status };
}
