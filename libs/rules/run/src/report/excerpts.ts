import type { Citation, ReportClaim } from '@inquest/contracts';
import {
  covers,
  dedent,
  ORIGIN_WORDING,
  placeOf,
} from '@inquest/rules/evidence';
import { codeSpan, counted, cutToFit, fenced } from '@inquest/text';

const MAX_LINES = 12;
const MAX_CHARACTERS = 2000;

/** A reader can open a file for themselves, so only the first few that fit are quoted. The JSON and the web view have all. */
const ROOM_FOR_FILES = { excerpts: 3, lines: 12 };

/** The lines behind the conclusion, those in doubt, and all that is in no file that the reader has. */
export function keyExcerpts(claims: ReportClaim[]): string[] {
  const chosen: Citation[] = [];
  let room = ROOM_FOR_FILES;
  for (const { citations, objection } of claims)
    for (const citation of citations) {
      if (
        chosen.some(
          (other) =>
            other.path === citation.path &&
            other.commit === citation.commit &&
            covers(other, citation),
        )
      )
        continue;
      const isNeeded =
        objection !== undefined ||
        citation.status === 'stale' ||
        citation.path.startsWith('@');
      const lines = citation.end_line - citation.start_line + 1;
      if (!isNeeded && (lines > room.lines || room.excerpts === 0)) continue;
      chosen.push(citation);
      if (!isNeeded)
        room = { excerpts: room.excerpts - 1, lines: room.lines - lines };
    }
  return chosen.map((citation) => excerptBlock(citation));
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
  return `${url ? `[${place}](<${url}>)` : place}${remark}${caption && ` · ${caption}`}\n\n${fenced(cutToFit(shown.join('\n'), MAX_CHARACTERS), language)}`;
}
