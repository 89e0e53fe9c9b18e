export * from './context';
export * from './folds';
export * from './settings';
export * from './start';
export * from './streams';
