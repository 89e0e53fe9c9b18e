export * from './audit';
export * from './log';
export * from './sessions';
export { auditQuotas } from './quotas';
