export * from './decider';
export * from './state';
