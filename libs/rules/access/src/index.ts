export * from './disk';
export * from './limits';
export * from './load';
export * from './names';
export * from './rights';
export * from './routes';
export * from './turns';
