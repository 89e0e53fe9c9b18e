export * from './definitions';
export * from './features';
export * from './file-index';
export * from './file-kind';
export * from './line-parts';
export * from './logs/records';
export * from './logs/rank-lines';
export * from './logs/rare-lines';
export * from './passages';
export * from './query';
export * from './rank-passages';

export * from './terms';
