export * from './conventions';
export * from './log';
export * from './metrics';
export * from './trace-context';
export * from './span';
export * from './settings';
export * from './telemetry';
export { traceIdOf, underLastingSpan } from './traceparent';
export * from './tracer';
