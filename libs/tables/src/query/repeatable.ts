import { isObject, type JsonObject } from '@inquest/prelude';
import { badSql } from './read-only-database';
import { nodesIn } from './syntax-tree';

/** The others read files or settings, or run SQL from a text, which these checks would not see. */
const TABLE_FUNCTIONS = [
  'range',
  'generate_series',
  'unnest',
  'json_each',
  'json_tree',
];

const CLOCK_WORD = /^(?:current_(?:date|time|timestamp)|localtime(?:stamp)?)$/;
/** What DuckDB marks as volatile or as fixed for one query only, and the macros over those. */
const UNREPEATABLE =
  /^(?:now|today|ago|(?:get_)?current_\w+|transaction_timestamp|txid_current|pg_\w+|random|setseed|uuid(?:v[47])?|gen_random_uuid|reservoir_quantile|sleep_ms|write_log|stats|json_serialize_plan)$/;
/** These views show the executor's paths and settings. */
const SYSTEM_VIEW = /^(?:duckdb|pragma|pg|sqlite)_/;

/** A result can be cited only if the same SQL on the same files gives it again. */
export function requireRepeatable(select: JsonObject): void {
  for (const node of nodesIn(select)) {
    const outside = outsideName(node);
    if (outside)
      throw badSql(
        `A query reads only the tables of the included files, so it cannot use ${outside}. SHOW TABLES lists them.`,
      );
    const changing = changingName(node);
    if (changing)
      throw badSql(
        `The result of ${changing} could not be checked again. Use no clock and no chance: write the time out, or take it from max(time).`,
      );
  }
}

const lower = (name: unknown) =>
  typeof name === 'string' ? name.toLowerCase() : '';

function outsideName(node: JsonObject): string | undefined {
  if (node.type === 'BASE_TABLE' && SYSTEM_VIEW.test(lower(node.table_name)))
    return lower(node.table_name);
  if (node.type !== 'TABLE_FUNCTION' || !isObject(node.function))
    return undefined;
  const name = lower(node.function.function_name);
  return TABLE_FUNCTIONS.includes(name) ? undefined : `${name}()`;
}

function changingName(node: JsonObject): string | undefined {
  if (node.sample) return 'a sample';
  const called = lower(node.function_name);
  // With one argument, `age` counts from today.
  const isAge =
    called === 'age' &&
    Array.isArray(node.arguments) &&
    node.arguments.length < 2;
  if (isAge || UNREPEATABLE.test(called)) return `${called}()`;
  const word = Array.isArray(node.column_names)
    ? lower(node.column_names[0])
    : '';
  return CLOCK_WORD.test(word) ? word : undefined;
}
