import { MigrationInterface, type QueryRunner } from 'typeorm';

export class Sharing1798003000000 implements MigrationInterface {
  name = 'Sharing1798003000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- The allowance that the payer had. No table lists those of channels and alert rules.
      ALTER TABLE payers ADD COLUMN daily_tokens float8;
      INSERT INTO payers (budget_id, actor, adds_run)
      SELECT id, actor, false FROM listings WHERE kind = 'run' AND status IN ('running', 'paused')
      ON CONFLICT DO NOTHING;
      UPDATE payers SET daily_tokens = api_keys.daily_tokens FROM api_keys WHERE actor = 'key:' || id;

      CREATE FUNCTION record_payer(budget text, payer text, is_run boolean, max_runs int, allowance float8)
      RETURNS boolean LANGUAGE plpgsql VOLATILE AS $$
      BEGIN
        IF NOT record_payer(budget, payer, is_run, max_runs) THEN RETURN false; END IF;
        UPDATE payers SET daily_tokens = allowance
        WHERE budget_id = budget AND daily_tokens IS DISTINCT FROM allowance;
        RETURN true;
      END $$;

      -- Whoever last started something in the run or investigation that this id belongs to.
      CREATE FUNCTION payer_of(part_id text) RETURNS text LANGUAGE plpgsql STABLE AS $$
      BEGIN
        RETURN coalesce(
          (SELECT actor FROM payers WHERE budget_id = split_part(part_id, '.', 1)),
          (SELECT actor FROM listings WHERE kind = 'run' AND id = split_part(part_id, '.', 1)),
          'system');
      END $$;

      -- The estimate of a request under an allowance, until it is settled or released.
      ALTER TABLE charges ADD COLUMN held bigint;
      CREATE INDEX charges_held ON charges (actor) WHERE held IS NOT NULL;

      ALTER TABLE attempt_queue
        ADD COLUMN payer text NOT NULL DEFAULT 'system',
        ADD COLUMN overdue_since timestamptz;
      UPDATE attempt_queue SET payer = payer_of(budget_id);
      CREATE TABLE queue_turns (payer text PRIMARY KEY, served_at timestamptz NOT NULL);

      ALTER TABLE idempotency_keys ADD COLUMN created_at timestamptz NOT NULL DEFAULT now();
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      DROP FUNCTION record_payer(text, text, boolean, int, float8), payer_of;
      DROP TABLE queue_turns;
      ALTER TABLE payers DROP COLUMN daily_tokens;
      ALTER TABLE charges DROP COLUMN held;
      ALTER TABLE attempt_queue DROP COLUMN payer, DROP COLUMN overdue_since;
      ALTER TABLE idempotency_keys DROP COLUMN created_at;
    `);
  }
}
