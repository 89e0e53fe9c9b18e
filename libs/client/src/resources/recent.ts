import type { Page, RecentQuery, Summary } from '@inquest/contracts';
import type { Connection } from '../connection';

export const recent = (connection: Connection) => ({
  /** Runs and investigations together, newest first. */
  list: (query: Partial<RecentQuery> = {}, signal?: AbortSignal) =>
    connection.get<Page<Summary>>('/recent', query, signal),
});
