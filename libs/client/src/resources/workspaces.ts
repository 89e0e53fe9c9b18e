import type {
  Page,
  PageQuery,
  RegisterWorkspaceBody,
  SearchResults,
  WorkspaceView,
} from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';

export const workspaces = (connection: Connection) => ({
  register: (body: RegisterWorkspaceBody, options?: PostOptions) =>
    connection.post<WorkspaceView>('/workspaces', body, options),

  list: (query: Partial<PageQuery> = {}) =>
    connection.get<Page<WorkspaceView>>('/workspaces', query),

  get: (id: string) => connection.get<WorkspaceView>(route`/workspaces/${id}`),

  search: (id: string, query: { q: string; limit?: number }) =>
    connection.get<SearchResults>(route`/workspaces/${id}/search`, query),
});
