import { wrapAnsi } from 'fast-wrap-ansi';
import { align, widthOf } from './columns';
import type { Canvas } from './screen';

const MIN_COLUMNS = 20;
const NO_BREAK_SPACE = '\u00a0';

export const narrow = (canvas: Canvas, columns: number): Canvas => ({
  ...canvas,
  width: Math.max(canvas.width - columns, MIN_COLUMNS),
  edge: Math.max(canvas.edge - columns, MIN_COLUMNS),
});

/** Keeps `wrap` from breaking the text, so that it can be copied. */
export const unbroken = (text: string) => text.replaceAll(' ', NO_BREAK_SPACE);

/** A word longer than the line is split only where the terminal would split it anyway. */
export function wrap(text: string, { width, edge }: Canvas): string[] {
  return wrapAnsi(text.replaceAll('\t', ' '), width)
    .replaceAll(NO_BREAK_SPACE, ' ')
    .split('\n')
    .flatMap((line) => fold(line, edge));
}

/** Splits a line that passes the edge, keeping its indentation. */
export function fold(line: string, edge: number): string[] {
  if (widthOf(line) <= edge) return [line];
  const options = { hard: true, trim: false };
  return wrapAnsi(line, edge, options).split('\n');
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

/** Aligned columns, the last of which wraps. */
export const table = (rows: string[][], canvas: Canvas): string[] =>
  align(rows).flatMap(([lead, last]) => hang(lead, last, canvas));
