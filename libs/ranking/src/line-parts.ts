export interface LinePart {
  /** Where in its line it starts, counted from 1. */
  column: number;
  text: string;
}

/** Best first: after a record, an escaped line, a sentence or a statement, and then between any words. */
const BREAKS = ['},', '\\n', '. ', '。', ';', ',', ' '];

/** A line in parts of at most this many characters, which end at a break where they can. */
export function* partsOf(line: string, length: number): Generator<LinePart> {
  for (let start = 0; start < line.length;) {
    const most = line.slice(start, start + length);
    const text = start + length < line.length ? upToBreak(most) : most;
    yield { column: start + 1, text };
    start += text.length;
  }
}

function upToBreak(text: string): string {
  for (const mark of BREAKS) {
    const at = text.lastIndexOf(mark);
    if (at > text.length / 2) return text.slice(0, at + mark.length);
  }
  return text.replace(/\p{Cs}$/u, '');
}
