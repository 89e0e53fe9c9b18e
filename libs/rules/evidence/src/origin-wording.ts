import type { Citation, OriginKind } from '@inquest/contracts';
import { lineRange } from '@inquest/text';

interface OriginWording {
  /** It is cited and shown whole, by its name alone. */
  is_whole?: boolean;
  /** What a reader is told when a check finds it so. */
  moved: string;
  stale: string;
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
