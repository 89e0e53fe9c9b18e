export * from './markdown';
export * from './wording';
