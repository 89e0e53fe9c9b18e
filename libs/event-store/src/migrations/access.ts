import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Access1798000700000 implements MigrationInterface {
  name = 'Access1798000700000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE api_keys (
        id text PRIMARY KEY,
        hash text NOT NULL UNIQUE,
        salt text NOT NULL,
        scope text NOT NULL,
        workspace_ids text[],
        daily_tokens float8,
        idempotency_key text UNIQUE,
        fingerprint text,
        created_at timestamptz NOT NULL,
        created_by text NOT NULL,
        revoked_at timestamptz,
        revoked_by text
      );

      CREATE TABLE sign_ins (
        hash text PRIMARY KEY,
        kind text NOT NULL,
        key_hash text NOT NULL,
        scope text NOT NULL,
        expires_at timestamptz NOT NULL
      );

      -- Neither has a scope: deleting a run must not give its tokens back.
      CREATE TABLE payers (
        budget_id text PRIMARY KEY,
        actor text NOT NULL,
        adds_run boolean NOT NULL,
        at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX payers_by_actor ON payers (actor, at);

      CREATE TABLE charges (
        request_id text PRIMARY KEY,
        actor text NOT NULL,
        tokens bigint NOT NULL,
        at timestamptz NOT NULL DEFAULT now()
      );
      CREATE INDEX charges_by_actor ON charges (actor, at);
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE api_keys, sign_ins, payers, charges');
  }
}
