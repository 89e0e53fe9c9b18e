export * from './decider';
export * from './scenario';
