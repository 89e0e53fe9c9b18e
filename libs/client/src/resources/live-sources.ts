import type {
  LiveChoices,
  LiveChoicesQuery,
  LiveSourceList,
} from '@inquest/contracts';
import type { Connection } from '../connection';

export const liveSources = (connection: Connection) => ({
  /** Sends each source a request, and says what came of it. */
  check: () => connection.get<LiveSourceList>('/live-sources'),

  /** The names that `live` may hold. No source is asked. */
  choices: (query: LiveChoicesQuery = {}) =>
    connection.get<LiveChoices>('/live-sources/choices', query),
});
