export * from './decider';
export * from './run-settings';
export * from './settings';
