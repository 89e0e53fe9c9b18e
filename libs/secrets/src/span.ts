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
    for (const { groups = {}, indices } of text.matchAll(everywhere)) {
      const [start = 0, end = 0] = indices?.groups?.secret ?? [];
      if (isSecret(text.slice(start, end), groups)) spans.push({ start, end });
    }
    return spans;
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
