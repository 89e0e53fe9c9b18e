import type { Citation, OriginKind } from '@inquest/contracts';
import { codeSpan, lineRange } from '@inquest/text';

interface OriginWording {
  /** It is cited and shown whole, by its name alone. */
  is_whole?: boolean;
  /** What a reader is told when a check finds it so. */
  moved: string;
  stale: string;
  /** Markdown for its name in a report, where a few words say all that an excerpt would. */
  inShort?(citation: Citation): string | undefined;
}

const LINES = {
  moved: 'moved here since it was read',
  stale: 'no longer there',
};

export const ORIGIN_WORDING: Record<OriginKind, OriginWording> = {
  file: LINES,
  commit: LINES,
  snapshot: LINES,
  search: {
    is_whole: true,
    moved: 'the same hits, on other lines',
    stale: 'it finds other hits now',
    inShort({ search, quote }) {
      const found = quote
        .split('\n')
        .slice(1)
        .filter((line) => line !== 'No matches.');
      // Any other line is a caveat. Where nothing was found, the reader must see it whole.
      const hits = found.filter((line) => /:\d+: /.test(line));
      const isPartial = hits.length < found.length;
      if (!search || (isPartial && hits.length === 0)) return undefined;
      const scope = [search.path, search.glob ?? '.']
        .filter((part) => part !== '.')
        .map(codeSpan)
        .join(' ');
      const where = scope && ` in ${scope}`;
      if (found.length === 0)
        return `0 matches for ${codeSpan(search.query)}${where}`;
      // The count of hits is not that of what the claim speaks of, and a pattern of many branches is hard to read.
      const what = search.query.includes('|')
        ? ''
        : ` for ${codeSpan(search.query)}`;
      return `${isPartial ? 'partly ' : ''}searched${what}${where}`;
    },
  },
  query: {
    is_whole: true,
    moved: 'the same rows',
    stale: 'it gives other rows now',
  },
};

/** `path:line`, as agents write it and readers see it. */
export const placeOf = (
  cited: Pick<Citation, 'kind' | 'path' | 'start_line' | 'end_line'>,
): string =>
  ORIGIN_WORDING[cited.kind].is_whole ? cited.path : lineRange(cited);
