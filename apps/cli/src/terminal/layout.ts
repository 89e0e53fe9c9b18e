import widthOf from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import type { Canvas } from './screen';

const MIN_COLUMNS = 20;
const NO_BREAK_SPACE = '\u00a0';
const GAP = '  ';

export { widthOf };

export const narrow = (canvas: Canvas, columns: number): Canvas => ({
  ...canvas,
  width: Math.max(canvas.width - columns, MIN_COLUMNS),
  edge: Math.max(canvas.edge - columns, MIN_COLUMNS),
});

export const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** Keeps `wrap` from breaking the text, so that it can be copied. */
export const unbroken = (text: string) => text.replaceAll(' ', NO_BREAK_SPACE);

export const pad = (text: string, columns: number) =>
  text + ' '.repeat(Math.max(columns - widthOf(text), 0));

/** A word longer than the line is split only where the terminal would split it anyway. */
export function wrap(text: string, { width, edge }: Canvas): string[] {
  return wrapAnsi(text.replaceAll('\t', ' '), width)
    .replaceAll(NO_BREAK_SPACE, ' ')
    .split('\n')
    .flatMap((line) => fold(line, edge));
}

/** Splits a line at the edge, keeping every space. */
export function fold(line: string, edge: number): string[] {
  if (widthOf(line) <= edge) return [line];
  const options = { hard: true, wordWrap: false, trim: false };
  return wrapAnsi(line, edge, options).split('\n');
}

export function cut(line: string, edge: number): string {
  if (widthOf(line) <= edge) return line;
  return `${fold(line, edge - 1)[0]?.trimEnd()}…`;
}

/** Puts `first` before the first line, and `rest` before the others. */
export function prefix(
  lines: string[],
  first: string,
  rest = ' '.repeat(widthOf(first)),
): string[] {
  return lines.map((line, index) => ((index ? rest : first) + line).trimEnd());
}

/** Wrapped text that hangs beside a label. */
export const hang = (label: string, text: string, canvas: Canvas) =>
  prefix(wrap(text, narrow(canvas, widthOf(label))), label);

/** Blocks with one blank line between them. Empty ones leave no trace. */
export const spaced = (blocks: string[][]): string[] =>
  blocks
    .filter((block) => block.length > 0)
    .flatMap((block, index) => (index ? ['', ...block] : block));

/** A title that stands out without colour too. */
export function heading(title: string, canvas: Canvas): string[] {
  const { bold, dim } = canvas.paint;
  const rule_columns = canvas.width - widthOf(title) - 1;
  if (rule_columns < 1) return wrap(bold(title), canvas);
  return [`${bold(title)} ${dim('─'.repeat(rule_columns))}`];
}

export const section = (title: string, body: string[], canvas: Canvas) =>
  body.length > 0 ? spaced([heading(title, canvas), body]) : [];

export function columnWidths(rows: string[][]): number[] {
  return (rows[0] ?? []).map((_, column) =>
    rows.reduce((max, row) => Math.max(max, widthOf(row[column] ?? '')), 0),
  );
}

/** Aligned columns. The last one takes the room that is left, and is wrapped or cut to fit. */
export function table(
  rows: string[][],
  canvas: Canvas,
  overflow: 'wrap' | 'cut' = 'wrap',
): string[] {
  const widths = columnWidths(rows).slice(0, -1);
  return rows.flatMap((row) => {
    const lead = widths
      .map((width, column) => pad(row[column] ?? '', width) + GAP)
      .join('');
    const last = row.at(-1) ?? '';
    return overflow === 'wrap'
      ? hang(lead, last, canvas)
      : [cut(lead + oneLine(last), canvas.edge).trimEnd()];
  });
}
