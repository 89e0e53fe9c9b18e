export { Workspaces } from './workspaces';
export type { LocationOptions } from './locations';
export type { LiveAccess } from './live/asked-source';
