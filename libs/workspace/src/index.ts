export { Workspaces } from './workspaces';
export type { LocationOptions } from './locations';
