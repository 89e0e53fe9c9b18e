export * from './check';
export * from './json';
export * from './yaml';
