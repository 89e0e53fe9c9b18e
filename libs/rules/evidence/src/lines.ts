export interface LineSpan {
  start_line: number;
  end_line: number;
}

/** The lines of a text in which each ends with `\n`. */
export const linesIn = (text: string): string[] =>
  text.split('\n').slice(0, -1);

export const textOf = (lines: readonly string[]): string =>
  lines.map((line) => `${line}\n`).join('');

export const isBlank = (line: string): boolean => line.trim() === '';

export const overlap = (a: LineSpan, b: LineSpan): boolean =>
  a.start_line <= b.end_line && b.start_line <= a.end_line;

export const covers = (outer: LineSpan, inner: LineSpan): boolean =>
  outer.start_line <= inner.start_line && inner.end_line <= outer.end_line;

/** Line numbers as runs of consecutive ones, in order. */
export function spansOf(numbers: Iterable<number>): LineSpan[] {
  const spans: LineSpan[] = [];
  for (const line of [...new Set(numbers)].sort((a, b) => a - b)) {
    const last = spans.at(-1);
    if (last?.end_line === line - 1) last.end_line = line;
    else spans.push({ start_line: line, end_line: line });
  }
  return spans;
}

export const numbersIn = ({ start_line, end_line }: LineSpan): number[] =>
  Array.from(
    { length: Math.max(0, end_line - start_line + 1) },
    (_, index) => start_line + index,
  );

/** Without the indentation that all the lines share. */
export function dedent(lines: readonly string[]): string[] {
  const shared = lines.reduce(
    (least, line) =>
      isBlank(line) ? least : Math.min(least, line.search(/\S/)),
    Infinity,
  );
  return lines.map((line) => line.slice(shared));
}
