import type {
  IncidentComparison,
  QueryResult,
  Refusal,
  TableCatalog,
  TimeSettings,
} from '@inquest/contracts';
import type { CompareRequest } from '@inquest/signals';

export interface LoadJob {
  type: 'load';
  /** The folder in which each name is a file. */
  root: string;
  names: string[];
  times: TimeSettings;
}

export interface QueryJob {
  type: 'query';
  sql: string;
  max_rows: number;
}

export interface CompareJob extends CompareRequest {
  type: 'compare';
}

export type Job = LoadJob | QueryJob | CompareJob;

export interface Results {
  load: TableCatalog;
  compare: IncidentComparison;
  query: Omit<QueryResult, 'notes'>;
}

export interface Request {
  job: Job;
  /** Holds the database, and nothing of any other run. */
  folder: string;
  max_bytes: number;
}

export type Reply = { result: unknown } | { refusal: Refusal };

export const DATABASE_FILE = 'tables.duckdb';
