export * from './files';
export * from './mask';
