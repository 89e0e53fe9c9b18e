import type { FileSearch } from '@inquest/contracts';
import { Misuse } from '../sources/misuse';
import { linesOf } from '../sources/named-text';
import type { Found, Match } from '../sources/source';
import type { Sources } from '../sources/sources';
import { fit } from '../tools/fit';
import { withFurtherMatches } from './further-matches';
import { checked, stoppedEarly } from './ripgrep';

const MAX_MATCHES = 100;
/** In a search of everything, a log must leave room for the code. */
const MAX_MATCHES_BESIDE_OTHERS = 30;
const SHOWN_LENGTH = 200;

/** The matches in every source in scope, as many as one result holds. */
export async function runSearch(
  sources: Sources,
  search: FileSearch,
): Promise<Found<Match>> {
  const pattern = patternOf(search);
  const found = await Promise.all(
    sources
      .within(search.path)
      .map(async (source) =>
        withFurtherMatches(
          sources.tree.root,
          pattern,
          await source.search(search, pattern, MAX_MATCHES + 1),
        ),
      ),
  );
  const lists = found
    .map(({ items }) => items)
    .filter((items) => items.length > 0);
  const shared = lists.flatMap((items, index) =>
    index < lists.length - 1
      ? items.slice(0, MAX_MATCHES_BESIDE_OTHERS)
      : items,
  );
  const items = shared.slice(
    0,
    fit(shared.map(hitLine), MAX_MATCHES).lines.length,
  );
  const isCut = items.length < lists.flat().length;
  return {
    items,
    caveats: [
      ...(isCut ? [stoppedEarly(`${items.length} matches`)] : []),
      ...found.flatMap(({ caveats }) => caveats),
    ],
  };
}

export function patternOf({ query, regex }: FileSearch): string[] {
  const pattern = checked(query);
  // A pattern of raw bytes could match the blinded masks.
  if (regex && /\(\?[a-zA-Z]*-[a-zA-Z]*u/.test(pattern))
    throw new Misuse('A pattern cannot turn Unicode off. Remove the -u flag.');
  return [
    ...(regex ? [] : ['--fixed-strings']),
    ...['--smart-case', '--crlf'],
    // An accented letter or a Korean syllable can be written in two ways.
    ...[
      ...new Set([
        pattern,
        ...(regex ? [] : ['NFC', 'NFD']).map((form) => pattern.normalize(form)),
      ]),
    ].flatMap((each) => ['--regexp', each]),
  ];
}

export const isLongLine = (line: string): boolean =>
  line.trim().length > SHOWN_LENGTH;

/** The matching line. Of a long one, the part around the match, and the same with an ellipsis at each cut. */
export function aroundMatch({ within, line, offset }: Match): {
  part: string;
  marked: string;
  column: number;
} {
  const [whole = ''] = linesOf(within, line, line);
  if (!isLongLine(whole)) return { part: whole, marked: whole, column: 1 };
  const from = Math.max(0, offset - SHOWN_LENGTH / 4);
  const part = whole
    .slice(from, from + SHOWN_LENGTH)
    .replace(/^\p{Cs}|\p{Cs}$/gu, '');
  return {
    part,
    column: from + 1,
    marked: `${from > 0 ? '…' : ''}${part}${from + SHOWN_LENGTH < whole.length ? '…' : ''}`,
  };
}

export const hitLine = (match: Match): string =>
  `${match.within.path}:${match.line}: ${aroundMatch(match).marked.trim()}`;
