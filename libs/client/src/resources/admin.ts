import type {
  AuditResult,
  Batch,
  DeadLetter,
  DeadLettersQuery,
  ImportResult,
  Page,
  PruneBody,
  PruneResult,
  RebuildResult,
  Replay,
  ReplayBody,
} from '@inquest/contracts';
import type { Connection } from '../connection';

/** `audit`, `rebuild` and `prune` do one batch. Call again with `next_cursor` until it is null. */
export const admin = (connection: Connection) => ({
  deadLetters: (query: Partial<DeadLettersQuery> = {}) =>
    connection.get<Page<DeadLetter>>('/admin/dead-letters', query),

  replay: (body: ReplayBody = {}) =>
    connection.post<Replay>('/admin/dead-letters/replay', body),

  audit: (batch: Batch = {}) =>
    connection.get<AuditResult>('/admin/audit', batch),

  rebuild: (batch: Batch = {}) =>
    connection.post<RebuildResult>('/admin/rebuild', batch),

  prune: (body: PruneBody) =>
    connection.post<PruneResult>('/admin/prune', body),

  /** JSON Lines. The stream fails, rather than ends, if the gateway cannot finish. */
  async export(): Promise<ReadableStream<Uint8Array>> {
    const { body } = await connection.open('/admin/export', {
      method: 'GET',
      headers: {},
    });
    return body ?? new Blob([]).stream();
  },

  import: (lines: ReadableStream<Uint8Array>) =>
    connection.upload<ImportResult>('/admin/import', {}, lines),
});
