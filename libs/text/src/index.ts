export * from './decode';
export * from './markdown';
export * from './regexp';
export * from './terminal-codes';
export * from './wording';
