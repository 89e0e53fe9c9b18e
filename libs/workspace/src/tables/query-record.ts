import {
  isRefusal,
  type Artifact,
  type Cell,
  type QueryResult,
} from '@inquest/contracts';
import { QUERIES_FOLDER } from '@inquest/rules/evidence';
import { oneLine } from '@inquest/text';
import { Misuse } from '../sources/misuse';
import { sha256, toArtifact, wholeText } from '../sources/named-text';
import { fit, shorten } from '../tools/fit';
import type { Tables } from './tables';

/** An agent that wants more should count instead. */
export const MAX_CITED_ROWS = 50;
const MAX_CELL_LENGTH = 300;

/** A result as a text that can be cited: the SQL, then the rows. Its digest leaves out their order. */
export function queryRecord(
  sql: string,
  { columns, rows, truncated, examples }: Omit<QueryResult, 'notes'>,
  finding?: string,
): Artifact {
  const table = [columns, ...rows].map((row) => row.map(cellText).join(' | '));
  const shown = fit([oneLine(sql), ...table], Infinity);
  const lines = [
    ...shown.lines,
    ...(rows.length === 0 ? ['No rows.'] : []),
    ...(truncated || shown.cut
      ? ['More rows follow, which are not shown.']
      : []),
  ];
  const digest = sha256(
    JSON.stringify([sql, rows.map((row) => JSON.stringify(row)).sort()]),
  );
  const record = {
    ...wholeText(
      `${QUERIES_FOLDER}/${digest.slice(0, 8)}`,
      { kind: 'query', query: { sql, examples, finding } },
      lines,
    ),
    digest: `sha256:${digest}`,
  };
  return toArtifact(record, { start_line: 1, end_line: lines.length });
}

const cellText = (cell: Cell): string =>
  shorten(
    typeof cell === 'string' ? oneLine(cell) : JSON.stringify(cell),
    MAX_CELL_LENGTH,
  );

/** Runs SQL for an agent or for a check. A refusal of the SQL is a `Misuse`. */
export async function recordQuery(
  tables: Tables,
  sql: string,
  signal?: AbortSignal,
): Promise<Artifact> {
  try {
    return queryRecord(
      sql,
      await tables.query(sql, { max_rows: MAX_CITED_ROWS, signal }),
    );
  } catch (error) {
    throw isRefusal(error, 'invalid_input') ? new Misuse(error.message) : error;
  }
}
