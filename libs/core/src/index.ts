export * from './evidence/quote';
