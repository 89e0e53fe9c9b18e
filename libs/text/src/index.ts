export * from './decode';
export * from './markdown';
export * from './terminal-codes';
export * from './wording';
