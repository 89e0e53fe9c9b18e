import { FENCE, MAX_SPAN_CHARACTERS } from './render';

/** Escaped, a character is at most this long: `&amp;`. */
const MAX_ESCAPE_CHARACTERS = 5;

/** A code span, a word or a character. An escape is never parted from what it escapes. */
const PIECES = new RegExp(
  `\`[^\`]{1,${MAX_SPAN_CHARACTERS * MAX_ESCAPE_CHARACTERS}}\`|` +
    '(?:\\\\.|&(?:amp|lt|gt);|[^\\s`]){1,100} ?|.',
  'gsu',
);

/**
 * Rendered text as parts of at most `limit` characters, cut between lines where it can be. A code
 * block that is cut is closed, and opened again in the next part.
 */
export function split(rendered: string, limit: number): string[] {
  const room = limit - 2 * `${FENCE}\n`.length;
  const parts: string[] = [];
  let [part, isCode] = ['', false];
  for (const line of rendered.split('\n').flatMap((each) => wrap(each, room))) {
    const wasCode: boolean = isCode;
    if (line === FENCE) isCode = !isCode;
    const closing = isCode ? `\n${FENCE}` : '';
    if (part.length + line.length + closing.length > limit) {
      parts.push(wasCode ? closed(part) : part);
      part = wasCode ? `${FENCE}\n` : '';
    }
    part += `${line}\n`;
  }
  return [...parts, part]
    .map((each) => each.replace(/^\n+/, '').trimEnd())
    .filter(Boolean);
}

/** A block that has no line yet is left to the next part. */
const closed = (part: string): string =>
  part.endsWith(`${FENCE}\n`)
    ? part.slice(0, -`${FENCE}\n`.length)
    : part + FENCE;

function wrap(line: string, room: number): string[] {
  if (line.length <= room) return [line];
  const lines: string[] = [];
  let current = '';
  for (const [piece] of line.matchAll(PIECES)) {
    if (current.length + piece.length > room) {
      lines.push(current);
      current = '';
    }
    current += piece;
  }
  return [...lines, current];
}
