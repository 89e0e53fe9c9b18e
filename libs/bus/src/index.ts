export * from './bus';
export { consumerLag } from './consumer';
export type { Envelope } from './envelope';
export * from './handler-telemetry';
export * from './handlers';
export * from './jetstream-server';
