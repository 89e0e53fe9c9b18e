import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Sources1798000600000 implements MigrationInterface {
  name = 'Sources1798000600000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- An upload is its own scope until a run claims it. It has no digest until it is whole.
      CREATE TABLE sources (
        scope text NOT NULL,
        id text PRIMARY KEY,
        name text NOT NULL,
        lines integer,
        bytes integer,
        digest text,
        upload_key text,
        created_at timestamptz NOT NULL DEFAULT now(),
        UNIQUE (scope, id)
      );
      CREATE INDEX sources_by_upload_key ON sources (upload_key) WHERE upload_key IS NOT NULL;

      CREATE TABLE source_chunks (
        scope text NOT NULL,
        source_id text NOT NULL,
        lines_before integer NOT NULL,
        gzipped bytea NOT NULL,
        PRIMARY KEY (source_id, lines_before),
        FOREIGN KEY (scope, source_id) REFERENCES sources (scope, id)
          ON UPDATE CASCADE ON DELETE CASCADE
      );
      CREATE INDEX source_chunks_by_scope ON source_chunks (scope);
      ALTER TABLE source_chunks ALTER gzipped SET STORAGE EXTERNAL;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE source_chunks, sources');
  }
}
