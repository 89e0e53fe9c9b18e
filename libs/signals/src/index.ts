export type { InputFile } from './file-context';
export * from './read-files';
export { stemOf } from './records/services';
export * from './rows';
export * from './sql-text';
export { Zone } from './time/zones';
export * from './compare/compare';
export { readOnset, timeIn } from './compare/written-onset';
export * from './compare/onset-wording';
