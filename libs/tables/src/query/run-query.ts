import { isRefusal, MIB, type ExampleLine } from '@inquest/contracts';
import type { JsonObject } from '@inquest/prelude';
import type { QueryJob, Results } from '../protocol';
import type { ReadOnlyDatabase } from './read-only-database';
import { requireRepeatable } from './repeatable';
import { parseSelect, toSql } from './syntax-tree';

const MAX_CHARACTERS = 4 * MIB;
const EXAMPLES = 3;
/** The first line behind each group, or else each row's own. */
const PLACES = ['min((source, line))', '(source, line)'];

export async function runQuery(
  database: ReadOnlyDatabase,
  { sql, max_rows }: QueryJob,
): Promise<Results['query']> {
  const select = await parseSelect(database, sql);
  requireRepeatable(select);
  const found = await database.select(sql, {
    rows: max_rows,
    characters: MAX_CHARACTERS,
  });
  return { ...found, examples: await examplesOf(database, select) };
}

/** Runs the query again with one more column. Not every query has lines behind its rows. */
async function examplesOf(
  database: ReadOnlyDatabase,
  select: JsonObject,
): Promise<ExampleLine[]> {
  if (!Array.isArray(select.select_list)) return [];
  for (const place of PLACES) {
    const added = await parseSelect(database, `SELECT ${place} AS example`);
    const select_list = [select.select_list, added.select_list].flat();
    try {
      const sql = await toSql(database, { ...select, select_list });
      const { rows } = await database.select(sql, {
        rows: EXAMPLES,
        characters: MAX_CHARACTERS,
      });
      return rows.flatMap((row) => placeIn(row.at(-1)));
    } catch (error) {
      if (!isRefusal(error, 'invalid_input')) throw error;
    }
  }
  return [];
}

function placeIn(cell: unknown): ExampleLine[] {
  const [path, line] = Array.isArray(cell) ? (cell as unknown[]) : [];
  const isPlace =
    typeof path === 'string' &&
    path.startsWith('@') &&
    typeof line === 'number';
  return isPlace ? [{ path, line }] : [];
}
