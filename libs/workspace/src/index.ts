export { Workspaces, type WorkspaceOptions } from './workspaces';
export type { LiveAccess } from './live/asked-source';
export { DEFAULT_INDEX_MIB } from './ranking/open-ranker';
