import type { StoredSource } from '@inquest/contracts';
import type { Connection } from '../connection';

export const sources = (connection: Connection) => ({
  /** Text, plain or gzipped. Put the id that comes back in a run's `sources`. */
  upload: (name: string, content: ReadableStream<Uint8Array>) =>
    connection.upload<StoredSource>('/sources', { name }, content),
});
