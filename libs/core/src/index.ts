export * from './evidence/quote';
export { splitTerms } from './retrieval/terms';
export * from './secrets/files';
export * from './secrets/mask';
export * from './retrieval/file-index';
export type { Span } from './retrieval/passages';
export { parseQuery } from './retrieval/query';
export * from './retrieval/rank-passages';
export * from './retrieval/repository-map';
