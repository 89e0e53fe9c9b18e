import type {
  ForgottenNote,
  NoteView,
  Page,
  PageQuery,
} from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';

export const memory = (connection: Connection) => ({
  list: (workspace_id: string, query: Partial<PageQuery> = {}) =>
    connection.get<Page<NoteView>>(
      route`/workspaces/${workspace_id}/memory`,
      query,
    ),

  forget: (workspace_id: string, note_id: string, options?: PostOptions) =>
    connection.post<ForgottenNote>(
      route`/workspaces/${workspace_id}/memory/${note_id}/forget`,
      {},
      options,
    ),
});
