// Apart from layout.ts, whose word wrapper is slow to load, so that `list` stays quick.
import measure from 'fast-string-truncated-width';

const GAP = '  ';
const ESCAPE = '\x1b';

export const widthOf = (text: string): number => measure(text).width;

export const pad = (text: string, columns: number) =>
  text + ' '.repeat(Math.max(columns - widthOf(text), 0));

export function cut(line: string, edge: number): string {
  const { truncated, index } = measure(line, { limit: edge, ellipsis: '…' });
  if (!truncated) return line;
  // The part that goes may hold the end of a colour.
  const reset = line.includes(ESCAPE, index) ? `${ESCAPE}[0m` : '';
  return `${line.slice(0, index).trimEnd()}…${reset}`;
}

export function columnWidths(rows: string[][]): number[] {
  return (rows[0] ?? []).map((_, column) =>
    rows.reduce((max, row) => Math.max(max, widthOf(row[column] ?? '')), 0),
  );
}

/** Each row as its aligned first cells, and a last cell that takes the room left. */
export function align(rows: string[][]): [lead: string, last: string][] {
  const widths = columnWidths(rows).slice(0, -1);
  return rows.map((row) => [
    widths.map((width, column) => pad(row[column] ?? '', width) + GAP).join(''),
    row.at(-1) ?? '',
  ]);
}
