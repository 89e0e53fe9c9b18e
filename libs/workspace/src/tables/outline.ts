import { isRefusal, type Refused, type TableCatalog } from '@inquest/contracts';
import { counted } from '@inquest/text';
import type { Tables } from './tables';

const MAX_TABLES = 12;
const MAX_COLUMNS = 30;
const MAX_NOTES = 5;

/** The files can still be read and searched, so a run goes on without its tables. */
export const isGap = (error: unknown): error is Refused =>
  isRefusal(error, 'sql_unavailable', 'too_large');

/** The tables and their columns, for an agent's opening outline. A gap is for the report too. */
export async function tablesOutline(
  tables: Tables,
): Promise<{ outline: string[]; gaps: string[] }> {
  try {
    return { outline: outlineOf(await tables.catalog()), gaps: [] };
  } catch (error) {
    if (!isGap(error)) throw error;
    return {
      outline: [`deep_query will not work. ${error.message}`],
      gaps: [error.message],
    };
  }
}

function outlineOf({ tables, notes }: TableCatalog): string[] {
  return [
    'Tables for deep_query. Times are UTC, and a template is a message with <*> for its values:',
    ...tables
      .filter(({ rows }) => rows > 0)
      .slice(0, MAX_TABLES)
      .map(({ name, rows, columns }) => {
        const names = columns.slice(0, MAX_COLUMNS).map((it) => it.name);
        const more = columns.length > MAX_COLUMNS ? ', …' : '';
        return `${name}(${names.join(', ')}${more}): ${counted(rows, 'row')}`;
      }),
    ...notes.slice(0, MAX_NOTES),
  ];
}
