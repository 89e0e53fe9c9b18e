export * from './arithmetic';
export * from './invariant';
export * from './json-object';
