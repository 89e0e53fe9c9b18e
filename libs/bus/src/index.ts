export * from './bus';
export type { Envelope } from './envelope';
export * from './handlers';
export * from './jetstream-server';
