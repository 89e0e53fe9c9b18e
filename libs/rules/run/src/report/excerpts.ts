import type { Citation, Report, ReportClaim } from '@inquest/contracts';
import {
  citationsOf,
  dedent,
  ORIGIN_WORDING,
  placeOf,
} from '@inquest/rules/evidence';
import { codeSpan, counted, cutToFit, fenced, mapProse } from '@inquest/text';
import { provenanceOf } from './sources';

const MAX_LINES = 12;
const MAX_CHARACTERS = 2000;

/** An answer with no more citations than this has them all quoted. */
const FEW_CITATIONS = 3;

/** The places that a line holds, if it holds nothing else. */
const placesAlone = (row: string): string[] =>
  /^\s*(?:`[^`]+`(?:, |\s*$))+$/.test(row)
    ? (row.match(/(?<=^\s*`|, `)[^`]+/g) ?? [])
    : [];

/** The prose with an excerpt wherever its author left a citation alone on a line, and each search said in words. */
export function withExcerpts(prose: string, claims: ReportClaim[]): string {
  const cited = new Map(
    citationsOf({ claims }).map((citation) => [placeOf(citation), citation]),
  );
  return mapProse(prose, (row) => {
    const alone = placesAlone(row).flatMap((place) => cited.get(place) ?? []);
    if (alone.length > 0)
      return alone
        .map((citation) => `\n${excerptBlock(citation)}\n`)
        .join('')
        .replace(/^(?=.)/gm, /^\s*/.exec(row)?.[0] ?? '');
    return row.replace(/`@[^`]+`(?:, `@[^`]+`)*/g, (run) => {
      const said = (run.match(/`@[^`]+`/g) ?? []).map(
        (code) => inShort(cited.get(code.slice(1, -1))) ?? code,
      );
      return [...new Set(said)].join(', ');
    });
  })
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

const inShort = (citation: Citation | undefined) =>
  citation && ORIGIN_WORDING[citation.kind].inShort?.(citation);

/** What a reader cannot simply open, and what is in doubt. The JSON and the web view quote every citation. */
export function furtherExcerpts({
  answer,
  steps,
  claims,
}: Pick<Report, 'answer' | 'steps' | 'claims'>): string[] {
  const isFew = citationsOf({ claims }).length <= FEW_CITATIONS;
  const quoted = new Set(
    [answer, ...steps.flatMap(({ details }) => details ?? [])]
      .flatMap((prose) => prose.split('\n'))
      .flatMap(placesAlone),
  );
  return claims.flatMap(({ citations, objection }) =>
    citations.flatMap((citation) => {
      const isNeeded =
        objection !== undefined ||
        citation.status === 'stale' ||
        (citation.path.startsWith('@') && !inShort(citation));
      const place = placeOf(citation);
      // A replaced line and its successor share a place, but not a commit.
      const version = `${place} ${citation.commit}`;
      if (!(isFew || isNeeded) || quoted.has(place) || quoted.has(version))
        return [];
      quoted.add(version);
      return excerptBlock(citation);
    }),
  );
}

export function excerptBlock(citation: Citation, caption = ''): string {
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
  return `${url ? `[${place}](<${url}>)` : place}${provenanceOf(citation)}${remark}${caption && ` · ${caption}`}\n\n${fenced(cutToFit(shown.join('\n'), MAX_CHARACTERS), language)}`;
}
