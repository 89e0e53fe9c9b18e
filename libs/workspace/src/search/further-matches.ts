import { MAX_LINE_LENGTH } from '@inquest/ranking';
import { linesOf, wholeText, type NamedText } from '../sources/named-text';
import type { Found, Match } from '../sources/source';
import { matchLines } from './match-lines';

const MAX_FURTHER_MATCHES = 20;
/** A stretch gives one match at most. It is searched with some of the next, where a match may end. */
const STRETCH_LENGTH = 2000;
const OVERLAP_LENGTH = 200;

/** ripgrep gives a line's first match, but a long line may be a whole log. This adds the later ones. */
export async function withFurtherMatches(
  cwd: string,
  pattern: string[],
  { items, caveats }: Found<Match>,
): Promise<Found<Match>> {
  const long = items.filter((match) => lineOf(match).length > MAX_LINE_LENGTH);
  if (long.length === 0 || isAnchored(pattern)) return { items, caveats };
  const starts = new Map<NamedText, { first: Match; start: number }>();
  function* stretches(): Generator<NamedText> {
    for (const first of long) {
      const line = lineOf(first);
      const from = first.offset + OVERLAP_LENGTH;
      for (let start = from; start < line.length; start += STRETCH_LENGTH) {
        const text = line.slice(start, start + STRETCH_LENGTH + OVERLAP_LENGTH);
        const stretch = wholeText('', first.within.origin, [text]);
        starts.set(stretch, { first, start });
        yield stretch;
      }
    }
  }
  const found = await matchLines(
    cwd,
    pattern,
    stretches(),
    MAX_FURTHER_MATCHES,
  );
  const laterThan = (match: Match) =>
    found.flatMap(({ within, offset }) => {
      const { first, start = 0 } = starts.get(within) ?? {};
      return first === match && offset < STRETCH_LENGTH
        ? { ...match, offset: start + offset }
        : [];
    });
  return {
    items: items.flatMap((match) => [match, ...laterThan(match)]),
    caveats:
      found.length < MAX_FURTHER_MATCHES
        ? caveats
        : [...caveats, 'Long lines hold more matches. Use a longer query.'],
  };
}

const lineOf = ({ within, line }: Match) =>
  linesOf(within, line, line)[0] ?? '';

/** The ends of a stretch are not those of its line. */
const isAnchored = (pattern: string[]) =>
  !pattern.includes('--fixed-strings') &&
  pattern.some((part) => /(?<![\\[])[$^]|\\[Az]/.test(part));
