/** Where a secret stands in a text. It never holds a line break. */
export interface Span {
  start: number;
  end: number;
  /** A further line of the secret before it, and so not counted again. */
  continues?: boolean;
}

export type Finder = (text: string) => Span[];

type Groups = Record<string, string | undefined>;

/** Finds what the pattern's group `secret` holds, wherever the test takes it for one. */
export function finder(
  pattern: RegExp,
  isSecret: (value: string, groups: Groups) => boolean = () => true,
): Finder {
  const everywhere = new RegExp(pattern, `dg${pattern.flags}`);
  return (text) => {
    const spans: Span[] = [];
    // `matchAll` would copy the pattern for each text, and most texts here are short.
    everywhere.lastIndex = 0;
    for (let match; (match = everywhere.exec(text));) {
      const { groups = {}, indices } = match;
      const [start = 0, end = 0] = indices?.groups?.secret ?? [];
      if (isSecret(text.slice(start, end), groups)) spans.push({ start, end });
    }
    return spans;
  };
}

/** A name may stand this far before its value, on an earlier line. */
const REACH = 128;

/** The stretches that hold a match, each from one `boundary` to another. Most of a text is in none. */
export function around(everywhere: RegExp, boundary: string): Finder {
  return (text) => {
    const stretches: Span[] = [];
    for (const { index } of text.matchAll(everywhere)) {
      const last = stretches.at(-1);
      if (last && index + REACH <= last.end) continue;
      const next = text.indexOf(boundary, index + REACH);
      const end = next < 0 ? text.length : next;
      const start = Math.max(0, text.lastIndexOf(boundary, index - REACH));
      if (last && start <= last.end) last.end = end;
      else stretches.push({ start, end });
      if (next < 0) break;
    }
    return stretches;
  };
}

/** Looks with `inner` only in what `outer` finds. */
export const within =
  (outer: Finder, inner: Finder): Finder =>
  (text) =>
    outer(text).flatMap(({ start, end }) =>
      inner(text.slice(start, end)).map((span) => ({
        ...span,
        start: start + span.start,
        end: start + span.end,
      })),
    );

export const anyOf = (...patterns: RegExp[]): string =>
  `(?:${patterns.map(({ source }) => source).join('|')})`;
