export { randomKey } from './connection';
export { InquestClient } from './client';
export type { ClientOptions, Fetch, PostOptions } from './connection';
export { InquestError, lacksModel, lacksTimes } from './error';
export { resolveId, type Kind } from './ids';
export { allItems, MAX_PAGE_ITEMS } from './pages';
export type { RunEventView } from './resources/runs';
export type { InvestigationEventView } from './resources/investigations';
export type * from '@inquest/contracts';
