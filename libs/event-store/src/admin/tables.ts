import pg from 'pg';
import type { Sql } from '../database';

export interface Table {
  name: string;
  /** The name, fit for a statement. */
  sql: string;
  /** Each column's type, by name. */
  columns: Record<string, string>;
  primary_key: string[];
}

/** Derived from events, alive only for the length of a call, or about the schema itself. */
const NOT_DATA = [
  'listings',
  'attempt_queue',
  'queue_turns',
  'notes',
  'parcels',
  'live_buckets',
  'migrations',
];

/**
 * Every table that holds data, from the catalog, so that no new one can be forgotten. Each comes
 * after those that it refers to: blobs first, then the rest as they were created.
 */
export async function dataTables(sql: Sql): Promise<Table[]> {
  const tables = await sql.query<Omit<Table, 'sql'>>(
    `SELECT relname AS name,
            json_object_agg(attname, format_type(atttypid, atttypmod) ORDER BY attnum) AS columns,
            coalesce(json_agg(attname ORDER BY array_position(conkey, attnum)) FILTER (WHERE attnum = ANY(conkey)), '[]') AS primary_key
     FROM pg_class
     JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
     LEFT JOIN pg_constraint ON conrelid = pg_class.oid AND contype = 'p'
     WHERE relnamespace = (SELECT relnamespace FROM pg_class WHERE oid = 'events'::regclass)
       AND relkind = 'r' AND relname <> ALL($1)
     GROUP BY pg_class.oid ORDER BY relname <> 'blobs', pg_class.oid`,
    [NOT_DATA],
  );
  return tables.map((table) => ({
    ...table,
    sql: pg.escapeIdentifier(table.name),
  }));
}

export const columnList = (names: string[]): string =>
  names.map(pg.escapeIdentifier).join(', ');
