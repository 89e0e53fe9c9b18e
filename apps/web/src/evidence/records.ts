import type { ExampleLine } from '@inquest/contracts';
import { linesIn } from '@inquest/rules/evidence';

const HIT = /^(.+?):(\d+): (.*)$/s;
const QUERY_NOTE = /^(?:No rows\.|More rows follow, which are not shown\.)$/;

/** A search as agents read it: what was sought, its caveats, then its hits. */
export function readSearch(record: string) {
  const [sought = '', ...lines] = linesIn(record);
  const hits = lines.flatMap((whole): ExampleLine[] => {
    const [, path, line, text] = HIT.exec(whole) ?? [];
    return path ? [{ path, line: Number(line), text }] : [];
  });
  return { sought, notes: lines.filter((line) => !HIT.test(line)), hits };
}

/** A query as agents read it: the SQL, the columns, the rows, then what is missing. */
export function readQuery(record: string) {
  const [, header = '', ...lines] = linesIn(record);
  const columns = header.split(' | ');
  const note = lines.slice(-1).find((line) => QUERY_NOTE.test(line));
  const rows = lines.slice(0, note ? -1 : undefined).map((line) => {
    const cells = line.split(' | ');
    // A cell holds the separator. Any split might put a value under the wrong name.
    return cells.length === columns.length ? cells : [line];
  });
  return { columns, rows, note };
}
