import type { DuckDBValueConverter, Json } from '@duckdb/node-api';
import type { Library } from '../duckdb';

/** DuckDB's own JSON, except that numbers are numbers and times are ISO 8601. */
export function cellConverter(duckdb: Library): DuckDBValueConverter<Json> {
  return (value, type, nested) => {
    // An integer that a JSON number would round stays text.
    if (typeof value === 'bigint')
      return Number.isSafeInteger(Number(value))
        ? Number(value)
        : String(value);
    if (value instanceof duckdb.DuckDBDecimalValue) return value.toDouble();
    if (value instanceof duckdb.DuckDBIntervalValue) return value.toString();
    if (
      value instanceof duckdb.DuckDBTimestampTZValue ||
      value instanceof duckdb.DuckDBTimestampValue
    )
      return new Date(Number(value.micros / 1000n)).toJSON();
    return duckdb.JsonDuckDBValueConverter(value, type, nested);
  };
}
