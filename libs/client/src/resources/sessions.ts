import type {
  Page,
  PageQuery,
  ReportView,
  SessionMessageInput,
  SessionReply,
  SessionView,
} from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';

export const sessions = (connection: Connection) => ({
  get: (id: string) => connection.get<SessionView>(route`/sessions/${id}`),

  /** A follow-up returns once the model has answered. */
  send: (id: string, body: SessionMessageInput, options?: PostOptions) =>
    connection.post<SessionReply>(
      route`/sessions/${id}/messages`,
      body,
      options,
    ),

  reports: (id: string, query: Partial<PageQuery> = {}) =>
    connection.get<Page<ReportView>>(route`/sessions/${id}/reports`, query),
});
