import type { Citation, ReportView, Verification } from '@inquest/contracts';
import { useQuery } from '@tanstack/react-query';
import { useGateway } from '../access/gateway';
import { useNow } from '../browser/clock';
import { useStoredJson } from '../browser/storage';
import type { ShownClaim } from '../evidence/context';
import { ago } from '../text/words';

/** Where a comparison with the files found each of a report's quotes. */
interface Check extends Pick<
  Verification,
  'summary' | 'requirements' | 'display_text'
> {
  at: number;
  places: Pick<
    Citation & { claim_id: string },
    'claim_id' | 'status' | 'start_line' | 'end_line'
  >[];
}

/**
 * The report's claims, checked against the files whenever the reader comes back to the page.
 * When a check fails, the one before it stands, with `error`.
 */
export function useFreshClaims(report: ReportView) {
  const { client, can_write } = useGateway();
  const now = useNow();
  const [kept, keep] = useStoredJson<Check>(`check.${report.run_id}`);
  const { data: check = kept, error } = useQuery({
    queryKey: ['verification', report.run_id],
    async queryFn() {
      const found = checkOf(await client.runs.verify(report.run_id));
      // A reload must not turn a stale claim green again.
      const hasNews = found.places.some(({ status }) => status !== 'current');
      // Its Markdown is left out, since a browser keeps only a few megabytes.
      keep(hasNews ? { ...found, display_text: undefined } : undefined);
      return found;
    },
    enabled: can_write && report.claims.length > 0,
  });
  if (check) {
    const claims = report.claims.map((claim) => rechecked(claim, check));
    const { summary, requirements } = check;
    const markdown = markdownOf(report, check);
    const as_of = ago(check.at, now);
    return { claims, summary, requirements, markdown, as_of, error };
  }
  const as_of = report.sources_checked
    ? 'when the run ended'
    : 'during the run';
  const { claims, stop_reason: summary, requirements } = report;
  const markdown = report.display_text;
  return { claims, summary, requirements, markdown, as_of, error };
}

/** A check from before a reload has no Markdown, so its summary stands in for the marks. */
function markdownOf(report: ReportView, check: Check): string {
  if (check.display_text) return check.display_text;
  return check.places.some(({ status }) => status === 'stale')
    ? `**Stale:** ${check.summary}\n\n${report.display_text}`
    : report.display_text;
}

const checkOf = ({
  citations,
  summary,
  requirements,
  display_text,
}: Verification): Check => ({
  at: Date.now(),
  summary,
  requirements,
  display_text,
  places: citations.map(({ claim_id, status, start_line, end_line }) => ({
    claim_id,
    status,
    start_line,
    end_line,
  })),
});

function rechecked(claim: ShownClaim, check: Check): ShownClaim {
  const places = check.places.filter(({ claim_id }) => claim_id === claim.id);
  const citations = claim.citations.map((citation, index) => ({
    ...citation,
    ...places[index],
    read_line: citation.start_line,
  }));
  const isStale = citations.some(({ status }) => status === 'stale');
  return { ...claim, citations, status: isStale ? 'stale' : claim.status };
}
