import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Notes1798000400000 implements MigrationInterface {
  name = 'Notes1798000400000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE notes (
        id text PRIMARY KEY,
        scope text NOT NULL,
        workspace_id text NOT NULL,
        terms text[] NOT NULL,
        content text NOT NULL,
        created_at timestamptz NOT NULL
      );
      CREATE INDEX notes_newest ON notes (workspace_id, created_at, id);
      CREATE INDEX notes_by_scope ON notes (scope);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE notes');
  }
}
