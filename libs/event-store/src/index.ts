export type { Append, Appended, Projection } from './append';
export * from './database';
export * from './event-store';
export * from './listings';
export * from './messages';
export * from './notes';
export * from './parcels';
export type { SourceChunk } from './sources';
export * from './upcast';
