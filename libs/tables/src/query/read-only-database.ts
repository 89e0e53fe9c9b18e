import type {
  DuckDBConnection,
  DuckDBResult,
  DuckDBValueConverter,
  Json,
} from '@duckdb/node-api';
import { Refused, type Cell } from '@inquest/contracts';
import { connect, library } from '../duckdb';
import { cellConverter } from './cells';

const MEMORY_MIB = 448;
const NO_LIMITS = { rows: Infinity, characters: Infinity };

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
      memory_limit: `${MEMORY_MIB}MiB`,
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
    limits = NO_LIMITS,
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
            found.rows.length === limits.rows ||
            characters > limits.characters
          )
            return { ...found, truncated: true };
          found.rows.push(row);
        }
      return found;
    } catch (error) {
      const message = error instanceof Error ? error.message : String(error);
      if (!message.startsWith('Out of Memory')) throw badSql(message);
      throw new Refused({
        code: 'too_large',
        message: `DuckDB needs more than its ${MEMORY_MIB} MiB for this. Filter sooner, or include less.`,
      });
    } finally {
      result?.closeSync();
    }
  }

  /** The one value of a query with one parameter. */
  async value(sql: string, parameter: string): Promise<string> {
    const { rows } = await this.select(sql, NO_LIMITS, [parameter]);
    return String(rows[0]?.[0]);
  }
}

export const badSql = (message: string): Refused =>
  new Refused({ code: 'invalid_input', field: 'sql', message });
