import type { Cell, QueryResult } from '@inquest/contracts';
import { counted, oneLine } from '@inquest/text';
import { wrongUsage } from '../../exit';
import { connectWithData } from '../../gateway/data';
import type { DataFlags } from '../../input/data-flags';
import { align, cut } from '../../terminal/columns';
import { notify, present, type Canvas } from '../../terminal/screen';

export async function queryCommand(
  given: string | undefined,
  flags: DataFlags,
) {
  // --include takes every word after it, also SQL that comes last.
  const isLast = (flags.include?.length ?? 0) > 1;
  const sql = given ?? (isLast ? flags.include?.pop() : undefined);
  if (!sql?.trim())
    throw wrongUsage('Give a query, such as "SELECT count(*) FROM logs".');
  const { client, request } = await connectWithData(flags);
  const result = await client.tables.query({ sql, ...request });
  present(result, rowsView, flags);
  for (const note of result.notes) notify(`warning: ${note}`);
  if (result.truncated)
    notify(
      `These are the first ${counted(result.rows.length, 'row')}. Filter or aggregate to see the rest.`,
    );
  if (result.rows.length === 0) notify('No rows.');
  const places = result.examples.map(({ path, line }) => `${path}:${line}`);
  if (places.length > 0 && !flags.json)
    notify(`Lines behind the first rows: ${places.join(', ')}`);
}

function rowsView(
  { columns, rows }: QueryResult,
  { paint, edge }: Canvas,
): string[] {
  const table = [
    columns.map((name) => paint.bold(name)),
    ...rows.map((row) => row.map(cellText)),
  ];
  return align(table).map((parts) => cut(parts.join('').trimEnd(), edge));
}

const cellText = (cell: Cell): string =>
  typeof cell === 'string'
    ? oneLine(cell)
    : cell === null
      ? ''
      : JSON.stringify(cell);
