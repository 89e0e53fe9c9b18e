export * from './alerts/cap';
export * from './alerts/episode';
export * from './exchange';
export * from './format/discord';
export * from './format/parts';
export * from './incoming';
export * from './integrations';
export * from './notice';
