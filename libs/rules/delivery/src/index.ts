export * from './allow-list';
export * from './decider';
export * from './messages';
export * from './state';
export * from './view';
export * from './webhook';
