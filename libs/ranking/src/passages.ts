import { definedName } from './definitions';
import { partsOf, type LinePart } from './line-parts';

/** In characters. A passage ends at the best break between these. */
const MIN_LENGTH = 700;
const MAX_LENGTH = 2200;

/** A longer line is minified or data. Each part of it is a passage of its own. */
export const MAX_LINE_LENGTH = 4000;

export interface Span {
  start_line: number;
  end_line: number;
  /** Of a long line. */
  part?: LinePart;
}

/** Comments and annotations belong to the definition below them. */
const PREAMBLE = /^\s*(?:\/\/|\/?\*|#|@)/;
const HEADING = /^#{1,6} /;

/** Divides lines into passages that start at a definition, or else a paragraph, where they can. */
export function splitPassages(lines: readonly string[]): Span[] {
  const strengths = breakStrengths(lines);
  const spans: Span[] = [];
  for (let start = 0; start < lines.length;) {
    const first = lines[start] ?? '';
    if (first.length > MAX_LINE_LENGTH)
      for (const part of partsOf(first, MAX_LENGTH / 2))
        spans.push({ start_line: start + 1, end_line: start + 1, part });
    if (first.trim() === '' || first.length > MAX_LINE_LENGTH) {
      start++;
      continue;
    }
    const next = nextStart(lines, strengths, start);
    let end = next;
    while (lines[end - 1]?.trim() === '') end--;
    spans.push({ start_line: start + 1, end_line: end });
    start = next;
  }
  return spans;
}

/** For each line, how good a start it is: 2 for a definition or heading, 1 for a paragraph. */
function breakStrengths(lines: readonly string[]): number[] {
  const strengths: number[] = lines.map((_, at) =>
    lines[at - 1]?.trim() === '' ? 1 : 0,
  );
  lines.forEach((line, at) => {
    if (!definedName(line) && !(HEADING.test(line) && strengths[at])) return;
    let start = at;
    while (PREAMBLE.test(lines[start - 1] ?? '')) start--;
    strengths[start] = 2;
  });
  return strengths;
}

function nextStart(
  lines: readonly string[],
  strengths: number[],
  start: number,
): number {
  let length = 0;
  let paragraph: number | undefined;
  for (let at = start; at < lines.length; at++) {
    if (length >= MIN_LENGTH && strengths[at] === 2) return at;
    if (length >= MIN_LENGTH && strengths[at] === 1) paragraph = at;
    length += (lines[at]?.length ?? 0) + 1;
    if (length > MAX_LENGTH && at > start) return paragraph ?? at;
  }
  return lines.length;
}
