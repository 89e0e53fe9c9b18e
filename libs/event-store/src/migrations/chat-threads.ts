import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ChatThreads1798001200000 implements MigrationInterface {
  name = 'ChatThreads1798001200000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE chat_threads (
        notice_id text PRIMARY KEY,
        scope text NOT NULL,
        channel text NOT NULL,
        thread_id text NOT NULL,
        posted_at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX chat_threads_by_thread ON chat_threads (channel, thread_id);
      CREATE INDEX chat_threads_by_scope ON chat_threads (scope);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE chat_threads');
  }
}
