import type { Cell } from '@inquest/contracts';

/** Runs SQL on the tables. It is all that a comparison needs from outside. */
export type Select = (
  sql: string,
) => Promise<{ columns: string[]; rows: Cell[][] }>;

export async function selectAs<Row>(
  select: Select,
  sql: string,
): Promise<Row[]> {
  const { columns, rows } = await select(sql);
  return rows.map(
    (row) =>
      Object.fromEntries(columns.map((name, at) => [name, row[at]])) as Row,
  );
}

export const TIMED_TABLES = ['logs', 'spans', 'metrics'] as const;
export type TimedTable = (typeof TIMED_TABLES)[number];
