import type {
  CompareBody,
  IncidentComparison,
  QueryBody,
  QueryResult,
} from '@inquest/contracts';
import { route, type Connection } from '../connection';

export const tables = (connection: Connection) => ({
  /** One SELECT on `sources`, or on the files of `run_id`. */
  query: (body: QueryBody) => connection.post<QueryResult>('/query', body),
  /** What changed around `onset`, and in which service. */
  compare: (body: CompareBody) =>
    connection.post<IncidentComparison>('/compare', body),
  /** The comparison that a run started from. */
  comparisonOf: (run_id: string) =>
    connection.get<IncidentComparison>(route`/runs/${run_id}/comparison`),
});
