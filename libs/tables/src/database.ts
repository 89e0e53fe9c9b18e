import type {
  IncidentComparison,
  OnsetHint,
  QueryResult,
  TableCatalog,
  TimeSettings,
} from '@inquest/contracts';
import { LRUCache } from 'lru-cache';
import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { DATABASE_FILE, type CompareJob, type LoadJob } from './protocol';
import { runJob, type JobLimits } from './run-job';

const LOAD_LIMITS: JobLimits = { seconds: 240, mebibytes: 1024 };
export const QUERY_LIMITS: JobLimits = { seconds: 20, mebibytes: 768 };

export interface QueryOptions {
  max_rows: number;
  signal?: AbortSignal;
  limits?: JobLimits;
}

/** Files as tables, in a folder that holds nothing else. */
export class TableDatabase {
  /** Every job of a run starts from the same comparison. */
  private readonly comparisons = new LRUCache<
    string,
    IncidentComparison,
    CompareJob
  >({
    max: 8,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) =>
      runJob(this.folder, context, LOAD_LIMITS),
  });

  private constructor(
    private readonly folder: string,
    readonly catalog: TableCatalog,
    readonly bytes: number,
    private readonly times: TimeSettings,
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
    return new TableDatabase(folder, catalog, size, files.times);
  }

  compare(onset?: OnsetHint, until?: number): Promise<IncidentComparison> {
    const { catalog, times } = this;
    return this.comparisons.forceFetch(JSON.stringify([onset, until]), {
      context: { type: 'compare', catalog, times, onset, until },
    });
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
