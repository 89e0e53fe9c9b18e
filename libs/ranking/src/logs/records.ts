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
