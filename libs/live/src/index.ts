export { rowsOf } from './reply';
export type { LiveSource } from './live-source';
export { LiveSources, mayUse, type Asker } from './live-sources';
export { pull, windowAround, type Pulled } from './pull';
