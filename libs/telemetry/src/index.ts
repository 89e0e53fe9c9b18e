export * from './log';
export * from './origin';
