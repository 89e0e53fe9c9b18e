export * from './arithmetic';
export * from './distinct';
export * from './invariant';
export * from './json-object';
