import type {
  ConfigDraft,
  ConfigView,
  Page,
  PageQuery,
  RegisterWorkspaceBody,
  SaveConfigBody,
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

  config: (id: string) =>
    connection.get<ConfigView>(route`/workspaces/${id}/config`),

  saveConfig: (id: string, body: SaveConfigBody, options?: PostOptions) =>
    connection.post<ConfigView>(route`/workspaces/${id}/config`, body, options),

  draft: (id: string) =>
    connection.get<ConfigDraft>(route`/workspaces/${id}/config/draft`),

  saveDraft: (id: string, body: ConfigDraft, options?: PostOptions) =>
    connection.post<ConfigDraft>(
      route`/workspaces/${id}/config/draft`,
      body,
      options,
    ),

  search: (id: string, query: { q: string; limit?: number }) =>
    connection.get<SearchResults>(route`/workspaces/${id}/search`, query),
});
