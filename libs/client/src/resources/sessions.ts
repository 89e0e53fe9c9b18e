import type { Page, PageQuery, ReportView } from '@inquest/contracts';
import { route, type Connection } from '../connection';

export const sessions = (connection: Connection) => ({
  reports: (id: string, query: Partial<PageQuery> = {}) =>
    connection.get<Page<ReportView>>(route`/sessions/${id}/reports`, query),
});
