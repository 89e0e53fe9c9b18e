import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Deletion1798000900000 implements MigrationInterface {
  name = 'Deletion1798000900000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- workspace_id and actor say whose it was, as its listing did.
      CREATE TABLE deletions (
        scope text PRIMARY KEY,
        workspace_id text,
        actor text NOT NULL,
        deleted_by text NOT NULL,
        deleted_at timestamptz NOT NULL
      );
      CREATE INDEX idempotency_keys_by_scope ON idempotency_keys (scope);

      -- For writers: false if the scope is deleted, and otherwise it stays until they commit.
      -- Being volatile, it sees a deletion that committed while it waited for the lock.
      CREATE FUNCTION hold_scope(wanted text) RETURNS boolean LANGUAGE plpgsql VOLATILE AS $$
      BEGIN
        PERFORM pg_advisory_xact_lock_shared(hashtextextended(wanted, 0));
        RETURN NOT EXISTS (SELECT FROM deletions WHERE scope = wanted);
      END $$;

      -- For readers, who may hold a fold and so could not tell "deleted" from "nothing new".
      CREATE FUNCTION require_scope(wanted text) RETURNS boolean LANGUAGE plpgsql STABLE AS $$
      BEGIN
        IF EXISTS (SELECT FROM deletions WHERE scope = wanted) THEN
          RAISE '% was deleted, with all its text.', wanted USING ERRCODE = 'IQ410';
        END IF;
        RETURN true;
      END $$;
    `);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error(
        'Without its record of deletions, the store could revive a run.',
      ),
    );
  }
}
