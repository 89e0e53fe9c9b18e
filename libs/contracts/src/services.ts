export const SERVICES = [
  'gateway',
  'session',
  'planner',
  'executor',
  'ledger',
  'delivery',
] as const;

export type ServiceName = (typeof SERVICES)[number];
