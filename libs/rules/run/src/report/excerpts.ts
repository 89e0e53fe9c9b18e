import type { Citation, ReportClaim } from '@inquest/contracts';
import { dedent, ORIGIN_WORDING, placeOf } from '@inquest/rules/evidence';
import { codeSpan, counted, cutToFit, fenced } from '@inquest/text';

const MAX_LINES = 12;
const MAX_CHARACTERS = 2000;

/** Each cited place once, with the claims that rest on it. */
export function evidenceBlocks(claims: ReportClaim[]): string[] {
  const places = new Map<string, { citation: Citation; ids: string[] }>();
  for (const { id, citations } of claims)
    for (const citation of citations) {
      const key = `${placeOf(citation)} ${citation.commit}`;
      places.set(key, { citation, ids: [...(places.get(key)?.ids ?? []), id] });
    }
  return [...places.values()].map(({ citation, ids }) =>
    excerptBlock(citation, ids.join(', ')),
  );
}

export function excerptBlock(citation: Citation, caption: string): string {
  const { kind, status, path, url } = citation;
  const lines = dedent(citation.quote.split('\n'));
  const shown =
    lines.length > MAX_LINES + 1
      ? [
          ...lines.slice(0, MAX_LINES),
          `… ${counted(lines.length - MAX_LINES, 'more line')}`,
        ]
      : lines;
  const place = codeSpan(placeOf(citation));
  const remark =
    status === 'current' ? '' : ` (${ORIGIN_WORDING[kind][status]})`;
  const language = /\.(\w{1,10})$/.exec(path)?.[1];
  return `${url ? `[${place}](<${url}>)` : place}${remark} · ${caption}\n\n${fenced(cutToFit(shown.join('\n'), MAX_CHARACTERS), language)}`;
}
