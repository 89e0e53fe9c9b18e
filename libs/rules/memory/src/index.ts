export * from './decider';
export * from './notes';
export * from './recall';
export * from './view';
