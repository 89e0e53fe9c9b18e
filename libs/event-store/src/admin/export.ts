import type { Sql } from '../database';
import { columnList, dataTables } from './tables';

export const EXPORT_HEADER = { format: 'inquest-export', version: 1 };

/** Few, because a row may hold a megabyte. */
const ROWS_A_FETCH = 32;

/**
 * The store as JSON Lines: a header, a line for each row, and a count that shows the file whole.
 * `snapshot` is a transaction that sees one moment.
 */
export async function* exportLines(snapshot: Sql): AsyncGenerator<string> {
  await snapshot.query(`SET LOCAL timezone = 'UTC'`);
  yield `${JSON.stringify(EXPORT_HEADER)}\n`;
  let total_rows = 0;
  for (const table of await dataTables(snapshot)) {
    const start = `{"table":${JSON.stringify(table.name)},"row":`;
    // PostgreSQL writes the JSON, so microseconds and bytes come out as they are stored.
    await snapshot.query(
      `DECLARE exported NO SCROLL CURSOR FOR SELECT row_to_json(stored)::text AS json FROM ${table.sql} stored
       ORDER BY ${columnList(table.primary_key) || 1}`,
    );
    for (;;) {
      const rows = await snapshot.query<{ json: string }>(
        `FETCH ${ROWS_A_FETCH} exported`,
      );
      if (rows.length === 0) break;
      total_rows += rows.length;
      yield rows
        .map(({ json }) => `${start}${json.replaceAll('\n', ' ')}}\n`)
        .join('');
    }
    await snapshot.query('CLOSE exported');
  }
  yield `${JSON.stringify({ total_rows })}\n`;
}
