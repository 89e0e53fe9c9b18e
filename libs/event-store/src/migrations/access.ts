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

      -- False if the run would be one too many. One caller's starts take turns, on every replica,
      -- so that a burst cannot pass the limit. As a function, it holds the lock for no round trip.
      CREATE FUNCTION record_payer(budget text, payer text, is_run boolean, max_runs int)
      RETURNS boolean LANGUAGE plpgsql VOLATILE AS $$
      DECLARE
        is_full boolean;
      BEGIN
        IF is_run THEN
          PERFORM pg_advisory_xact_lock(hashtext('inquest.payers'), hashtext(payer));
          -- A run counts from its admission, though only the planner's first event lists it.
          -- Which recent ones are unlisted is looked up only if it could matter.
          WITH recent AS (
            SELECT budget_id FROM payers
            WHERE actor = payer AND adds_run AND budget_id <> budget AND at > now() - interval '15 s')
          SELECT max_runs - count(*) <= (SELECT count(*) FROM recent)
             AND max_runs - count(*) <= (SELECT count(*) FROM recent WHERE
                   (SELECT min(version) FROM events WHERE kind = 'run' AND stream_id = budget_id) IS NULL)
          INTO is_full FROM listings WHERE kind = 'run' AND status IN ('running', 'paused') AND actor = payer;
          IF is_full THEN RETURN false; END IF;
        END IF;
        INSERT INTO payers (budget_id, actor, adds_run) VALUES (budget, payer, is_run)
        ON CONFLICT (budget_id) DO UPDATE SET actor = excluded.actor, at = now();
        RETURN true;
      END $$;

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
    await runner.query(
      'DROP FUNCTION record_payer; DROP TABLE api_keys, sign_ins, payers, charges',
    );
  }
}
