import type { ChatDestination } from '@inquest/contracts';
import { channelName } from '@inquest/rules/chat';
import type { Sql } from './database';

/** The thread that each pause, report or reply was posted in, or began. */
export class ChatThreads {
  constructor(private readonly sql: Sql) {}

  async record(
    notice: { id: string; scope: string },
    place: ChatDestination,
  ): Promise<void> {
    await this.sql.query(
      `INSERT INTO chat_threads (notice_id, scope, channel, thread_id)
       SELECT $1::text, $2::text, $3::text, $4::text WHERE hold_scope($2)
       ON CONFLICT (notice_id) DO UPDATE SET thread_id = excluded.thread_id`,
      [notice.id, notice.scope, channelName(place), place.thread_id],
    );
  }

  async threadOf(notice_id: string): Promise<string | undefined> {
    const [row] = await this.sql.query<{ thread_id: string }>(
      'SELECT thread_id FROM chat_threads WHERE notice_id = $1',
      [notice_id],
    );
    return row?.thread_id;
  }

  /** The id of the run that last posted in the thread. */
  async runIn(place: ChatDestination): Promise<string | undefined> {
    if (!place.thread_id) return undefined;
    const [row] = await this.sql.query<{ scope: string }>(
      `SELECT scope FROM chat_threads WHERE channel = $1 AND thread_id = $2 AND scope LIKE 'run-%'
       ORDER BY posted_at DESC LIMIT 1`,
      [channelName(place), place.thread_id],
    );
    return row?.scope;
  }
}
