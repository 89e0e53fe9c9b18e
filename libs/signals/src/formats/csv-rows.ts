/** Past this, a quote that never closed is a torn row and not a long value. */
const MAX_LINES_IN_ROW = 500;

export interface CsvRow {
  line: number;
  text: string;
  /** Unset for a torn row. */
  cells?: string[];
}

/**
 * Rows with the lines that they start on. A parser for whole files would read on from a torn row's
 * open quote and lose the rows after it. Here such a row costs only its own line.
 */
export function* csvRows(
  lines: Iterable<string>,
  delimiter: string,
  width?: number,
): Generator<CsvRow> {
  const input = lines[Symbol.iterator]();
  const ahead: string[] = [];
  const peek = (index: number) => {
    if (index === ahead.length) {
      const next = input.next();
      if (!next.done) ahead.push(next.value);
    }
    return ahead[index];
  };
  try {
    for (let line = 1, first; (first = peek(0)) !== undefined;) {
      let [text, count] = [first, 1];
      let cells = splitRow(text, delimiter);
      for (let next; cells === 'open' && count < MAX_LINES_IN_ROW; count++) {
        if ((next = peek(count)) === undefined) break;
        text += `\n${next}`;
        if (next.includes('"')) cells = splitRow(text, delimiter);
      }
      if (
        Array.isArray(cells) &&
        (count === 1 || cells.length === (width ?? cells.length))
      )
        yield { line, text, cells };
      else {
        yield { line, text: first };
        count = 1;
      }
      ahead.splice(0, count);
      line += count;
    }
  } finally {
    input.return?.();
  }
}

function splitRow(
  text: string,
  delimiter: string,
): string[] | 'open' | 'broken' {
  if (!text.includes('"')) return text.split(delimiter);
  const cells: string[] = [];
  for (let at = 0; at <= text.length;) {
    while (text[at] === ' ') at++;
    const close = text[at] === '"' ? closingQuote(text, at) : undefined;
    if (close === -1) return 'open';
    const next = text.indexOf(delimiter, close ?? at);
    const end = next < 0 ? text.length : next;
    if (close === undefined) cells.push(text.slice(at, end));
    else if (text.slice(close + 1, end).trim() !== '') return 'broken';
    else cells.push(text.slice(at + 1, close).replaceAll('""', '"'));
    at = end + 1;
  }
  return cells;
}

function closingQuote(text: string, opening: number): number {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  return at;
}
