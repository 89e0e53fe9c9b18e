import { timeInValue } from '../time/written-time';
import { csvRows } from './csv-rows';

const DELIMITERS = ['\t', ';', ',', '|'];
const CSV_NAME = /\.[ct]sv(?:\.gz)?$/i;
const COLUMN_NAME = /^[\p{L}_@][\p{L}\d_ .()%/-]{0,40}$/u;

export interface CsvLayout {
  delimiter: string;
  names: string[];
  /** What stands above this line is a title. */
  first_line: number;
  has_header: boolean;
}

/** How a CSV file is laid out, from its first lines. A file with another name must start with a plain header. */
export function csvLayout(name: string, head: string[]): CsvLayout | undefined {
  const [best] = DELIMITERS.map((it) => split(head, it)).sort(
    (a, b) => b.fit - a.fit,
  );
  if (!best) return undefined;
  const { delimiter, rows, width, fit } = best;
  // A spreadsheet pads a title with empty cells, and a header has few.
  const usual = rows.filter(({ cells }) => cells.length === width);
  const most = Math.max(...usual.map(({ cells }) => filled(cells).length));
  const first = rows.find(
    ({ cells }) => cells.length >= most && filled(cells).length > most / 2,
  );
  if (!first) return undefined;
  const cells = first.cells.map((cell) => cell.trim());
  const isPlain =
    width > 1 &&
    fit > 0.9 &&
    rows.length > 1 &&
    first === rows[0] &&
    cells.length === width &&
    cells.every((cell) => COLUMN_NAME.test(cell));
  if (!CSV_NAME.test(name) && !isPlain) return undefined;
  const has_header = !cells.some(isValue);
  while (has_header && cells.at(-1) === '' && cells.length > most) cells.pop();
  const names = cells.map((cell, at) => {
    const given = (has_header && cell) || `column${at + 1}`;
    return has_header && cell && cells.indexOf(cell) < at
      ? `${given}_${at + 1}`
      : given;
  });
  return { delimiter, names, first_line: first.line, has_header };
}

const filled = (cells: string[]) => cells.filter((cell) => cell.trim() !== '');

const isValue = (cell: string) =>
  /^-?[\d.,]+$/.test(cell) || timeInValue(cell) !== undefined;

/** `fit` is the share of the rows that have the commonest number of cells. */
function split(head: string[], delimiter: string) {
  const all = [...csvRows(head, delimiter)].filter(({ text }) => text.trim());
  const rows = all.flatMap(({ line, cells }) =>
    cells ? [{ line, cells }] : [],
  );
  const counts = new Map<number, number>();
  for (const { cells } of rows)
    counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width = 1, count = 0] =
    [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  return {
    delimiter,
    rows,
    width,
    fit: width > 1 ? count / all.length : 0,
  };
}
