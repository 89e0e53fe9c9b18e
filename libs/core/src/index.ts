export * from './evidence/quote';
export { splitTerms } from './retrieval/terms';
export * from './secrets/files';
export * from './secrets/mask';
