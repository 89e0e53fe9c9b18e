export * from './conventions';
export * from './log';
export * from './metrics';
export * from './origin';
export * from './span';
export * from './trace-settings';
export { traceIdOf, underLastingSpan } from './traceparent';
export * from './tracer';
export * from './principal';
