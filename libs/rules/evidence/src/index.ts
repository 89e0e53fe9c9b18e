export * from './blocks';
export * from './citations';
export * from './cite';
export * from './claim-counts';
export * from './context';
export * from './excerpts';
export * from './references';
export * from './lines';
export * from './origin-wording';

export * from './recheck';
export * from './sources/chunks';
export * from './sources/git-url';
export * from './sources/names';
export * from './sources/shares';
