import type { QueryBody, QueryResult } from '@inquest/contracts';
import type { Connection } from '../connection';

export const tables = (connection: Connection) => ({
  /** One SELECT on `sources`, or on the files of `run_id`. */
  query: (body: QueryBody) => connection.post<QueryResult>('/query', body),
});
