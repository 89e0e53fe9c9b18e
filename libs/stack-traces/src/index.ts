export * from './source-lines';
