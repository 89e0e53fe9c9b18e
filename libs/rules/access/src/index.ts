export * from './limits';
export * from './names';
export * from './rights';
export * from './routes';
