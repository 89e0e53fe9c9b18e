export * from './unpack';
