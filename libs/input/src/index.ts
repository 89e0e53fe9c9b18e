export * from './check';
export * from './yaml';
