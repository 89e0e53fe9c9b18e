export * from './access/quotas';
export * from './access/ownership-check';
export * from './context';
export * from './folds';
export * from './observers';
export * from './settings';
export * from './start';
export * from './streams';
