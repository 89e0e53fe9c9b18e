import type {
  DuckDBConnection,
  DuckDBResult,
  DuckDBValueConverter,
  Json,
} from '@duckdb/node-api';
import { MIB, Refused, type Cell } from '@inquest/contracts';
import { connect, library } from '../duckdb';
import { cellConverter } from './cells';

const MAX_RESULT_CHARACTERS = 4 * MIB;

export interface Rows {
  columns: string[];
  rows: Cell[][];
  truncated: boolean;
}

/** The tables, opened so that SQL can change nothing and reach nothing else. */
export class ReadOnlyDatabase {
  private constructor(
    private readonly connection: DuckDBConnection,
    private readonly toCell: DuckDBValueConverter<Json>,
  ) {}

  static async open(folder: string): Promise<ReadOnlyDatabase> {
    const { connection } = await connect(folder, {
      access_mode: 'READ_ONLY',
      memory_limit: '384MiB',
      temp_directory: '',
      // With one thread, sums and unordered rows come out the same each time.
      threads: '1',
    });
    await connection.run(
      'SET enable_external_access = false; SET lock_configuration = true',
    );
    return new ReadOnlyDatabase(connection, cellConverter(await library()));
  }

  async select(
    sql: string,
    max_rows: number,
    values?: string[],
  ): Promise<Rows> {
    let result: DuckDBResult | undefined;
    try {
      result = await this.connection.stream(sql, values);
      const found: Rows = {
        columns: result.columnNames(),
        rows: [],
        truncated: false,
      };
      let characters = 0;
      for await (const chunk of result)
        for (const row of chunk.convertRows(this.toCell)) {
          characters += JSON.stringify(row).length;
          if (
            found.rows.length === max_rows ||
            characters > MAX_RESULT_CHARACTERS
          )
            return { ...found, truncated: true };
          found.rows.push(row);
        }
      return found;
    } catch (error) {
      throw badSql(error instanceof Error ? error.message : String(error));
    } finally {
      result?.closeSync();
    }
  }

  /** The one value of a query with one parameter. */
  async value(sql: string, parameter: string): Promise<string> {
    const { rows } = await this.select(sql, 1, [parameter]);
    const value = rows[0]?.[0];
    if (typeof value === 'string') return value;
    throw badSql('The query is too long.');
  }
}

export const badSql = (message: string): Refused =>
  new Refused({ code: 'invalid_input', field: 'sql', message });
