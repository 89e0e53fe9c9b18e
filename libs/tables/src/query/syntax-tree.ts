import { isObject, type JsonObject } from '@inquest/prelude';
import { badSql, type ReadOnlyDatabase } from './read-only-database';

interface Parsed {
  error_type?: string;
  error_message?: string;
  statements?: { node: JsonObject }[];
}

/** DuckDB's own parse of one SELECT. Anything else is refused. */
export async function parseSelect(
  database: ReadOnlyDatabase,
  sql: string,
): Promise<JsonObject> {
  const json = await database.value(
    'SELECT json_serialize_sql($1::VARCHAR)::VARCHAR',
    sql,
  );
  // Places in the text are 64-bit numbers, which would not survive the way back.
  const {
    error_type,
    error_message,
    statements = [],
  } = JSON.parse(json, (key, value: unknown) =>
    key.startsWith('query_location') ? undefined : value,
  ) as Parsed;
  if (error_type === 'parser')
    throw badSql(`The SQL cannot be read: ${error_message}`);
  const [only, second] = statements;
  if (only && !second) return only.node;
  throw badSql(
    'Give one SELECT. The tables cannot be changed, and a PIVOT needs its IN list.',
  );
}

export const toSql = (
  database: ReadOnlyDatabase,
  node: JsonObject,
): Promise<string> =>
  database.value(
    'SELECT json_deserialize_sql($1::JSON)',
    JSON.stringify({ error: false, statements: [{ node }] }),
  );

export function* nodesIn(tree: unknown): Generator<JsonObject> {
  if (isObject(tree)) yield tree;
  if (typeof tree === 'object' && tree !== null)
    for (const branch of Object.values(tree)) yield* nodesIn(branch);
}
