export * from './decider';
export * from './quota';
export * from './state';
