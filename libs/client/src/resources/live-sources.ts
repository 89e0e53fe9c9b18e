import type { LiveSourceList } from '@inquest/contracts';
import type { Connection } from '../connection';

export const liveSources = (connection: Connection) => ({
  /** Sends each source a request, and says what came of it. */
  check: () => connection.get<LiveSourceList>('/live-sources'),
});
