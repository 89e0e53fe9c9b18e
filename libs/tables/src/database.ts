import type { QueryResult, TableCatalog } from '@inquest/contracts';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DATABASE_FILE, type LoadJob } from './protocol';
import { runJob, type JobLimits } from './run-job';

const LOAD_LIMITS: JobLimits = { seconds: 240, mebibytes: 1024 };
const QUERY_LIMITS: JobLimits = { seconds: 20, mebibytes: 768 };

export interface QueryOptions {
  max_rows: number;
  signal?: AbortSignal;
  limits?: JobLimits;
}

/** Files as tables, in a folder that holds nothing else. */
export class TableDatabase {
  private constructor(
    private readonly folder: string,
    readonly catalog: TableCatalog,
    readonly bytes: number,
  ) {}

  static async load(
    folder: string,
    files: Omit<LoadJob, 'type'>,
  ): Promise<TableDatabase> {
    const catalog = await runJob(
      folder,
      { type: 'load', ...files },
      LOAD_LIMITS,
    );
    const { size } = await stat(join(folder, DATABASE_FILE));
    return new TableDatabase(folder, catalog, size);
  }

  async query(
    sql: string,
    { max_rows, signal, limits = QUERY_LIMITS }: QueryOptions,
  ): Promise<QueryResult> {
    const found = await runJob(
      this.folder,
      { type: 'query', sql, max_rows },
      limits,
      signal,
    );
    return { ...found, notes: this.catalog.notes };
  }
}
