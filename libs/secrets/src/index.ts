export * from './files';
export * from './incoming';
export * from './mask';
