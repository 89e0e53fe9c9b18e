import type {
  ConfigDraft,
  ConfigView,
  HistoryResults,
  Page,
  PageQuery,
  RegisterWorkspaceBody,
  SaveConfigBody,
  SearchQuery,
  SearchResults,
  WorkspaceView,
} from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';
import { InquestError } from '../error';
import { allItems } from '../pages';

type SearchOptions = Partial<Pick<SearchQuery, 'limit' | 'more_workspace_ids'>>;

export const workspaces = (connection: Connection) => ({
  register: (body: RegisterWorkspaceBody, options?: PostOptions) =>
    connection.post<WorkspaceView>('/workspaces', body, options),

  /** Registers it or, for a key that may not, finds it among those that the key may use. */
  async open(body: RegisterWorkspaceBody): Promise<WorkspaceView> {
    try {
      return await this.register(body);
    } catch (error) {
      if (!(
        error instanceof InquestError && error.problem.code === 'forbidden'
      ))
        throw error;
      const found = (await allItems(this.list)).find(
        ({ path, git_url }) => path === body.path && git_url === body.git_url,
      );
      if (found) return found;
      const detail = `${body.path ?? body.git_url} is not a workspace that this key may use. GET /v1/workspaces lists those.`;
      throw new InquestError({ ...error.problem, detail });
    }
  },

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

  search: (id: string, query: { q: string } & SearchOptions) =>
    connection.get<SearchResults>(route`/workspaces/${id}/search`, query),

  /** The commits that added or removed a text. */
  searchHistory: (id: string, query: { history: string } & SearchOptions) =>
    connection.get<HistoryResults>(route`/workspaces/${id}/search`, query),
});
