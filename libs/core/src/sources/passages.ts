import { COMMITS_PATH, DIFF_PATH, INCLUDED_FOLDER, isUnder } from './names';

export const MAX_LINES_BEFORE = 6;
const MAX_LINES_AFTER = 12;
const MAX_SIDE_LENGTH = 1000;

/** A time, a level, a JSON object, or a file of a diff. */
const RECORD_START =
  /^.{0,80}\d\d:\d\d:\d\d|^\W{0,3}(?:TRACE|DEBUG|INFO|WARN|ERROR|FATAL)|^\{|^diff --git /;

/**
 * How many lines before and after `lines[at]` belong with it: a log record with its stack trace,
 * but not the records around it. Text that has no records gives some lines on both sides.
 */
export function recordAround(
  lines: readonly string[],
  at: number,
): { before: number; after: number } {
  const starts = (index: number) => RECORD_START.test(lines[index] ?? '');
  const reach = (
    step: number,
    most: number,
    stops: (to: number) => boolean,
  ) => {
    let length = 0;
    for (let count = 0; count < most; count++) {
      const next = at + step * (count + 1);
      length += lines[next]?.length ?? Infinity;
      if (length > MAX_SIDE_LENGTH || stops(next)) return count;
    }
    return most;
  };
  return {
    before: reach(-1, MAX_LINES_BEFORE, (next) => starts(next + 1)),
    after: reach(1, MAX_LINES_AFTER, starts),
  };
}

/** The kinds of source. Each has its share of the passages, and the best line of one that leads joins the query. */
export const SOURCE_KINDS = [
  { under: INCLUDED_FOLDER, share: 2, leads: true },
  { under: COMMITS_PATH, share: 1 },
  { under: DIFF_PATH, share: 1 },
];
const WORKSPACE_SHARE = 3;

/** Merges passages, each kind in its own order, so that the best of every kind comes early. */
export function interleave<Passage extends { path: string }>(
  ofSources: Passage[],
  ofWorkspace: Passage[],
): Passage[] {
  const turns = (passages: Passage[], share: number) =>
    passages.map((passage, rank) => ({ passage, turn: rank / share }));
  return [
    ...SOURCE_KINDS.flatMap(({ under, share }) =>
      turns(
        ofSources.filter(({ path }) => isUnder(under, path)),
        share,
      ),
    ),
    ...turns(ofWorkspace, WORKSPACE_SHARE),
  ]
    .sort((a, b) => a.turn - b.turn)
    .map(({ passage }) => passage);
}
