export type { Host } from './host';
export { createMcpServer } from './server';
