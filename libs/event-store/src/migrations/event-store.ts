import type { MigrationInterface, QueryRunner } from 'typeorm';

// Payloads are `json`, not `jsonb`, which rejects \u0000 and lone surrogates.
export class EventStore1798000000000 implements MigrationInterface {
  name = 'EventStore1798000000000';

  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE events (
        kind text NOT NULL,
        stream_id text NOT NULL,
        version integer NOT NULL CHECK (version > 0),
        scope text NOT NULL,
        type text NOT NULL,
        schema_version smallint NOT NULL,
        data json NOT NULL,
        at timestamptz NOT NULL,
        actor text NOT NULL,
        traceparent text NOT NULL,
        PRIMARY KEY (kind, stream_id, version)
      );
      CREATE INDEX events_by_scope ON events (scope) WHERE version = 1;

      CREATE TABLE blobs (
        scope text NOT NULL,
        digest text NOT NULL,
        content json NOT NULL,
        PRIMARY KEY (scope, digest)
      );

      -- The one exception: a transaction that has named the scope which it deletes whole.
      CREATE FUNCTION refuse_rewrite() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        IF TG_OP = 'DELETE' AND OLD.scope = current_setting('inquest.deleting', true) THEN
          RETURN OLD;
        END IF;
        RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
      END $$;
      CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON events
        FOR EACH ROW EXECUTE FUNCTION refuse_rewrite();
      CREATE TRIGGER never_truncated BEFORE TRUNCATE ON events EXECUTE FUNCTION refuse_rewrite();
      CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON blobs
        FOR EACH ROW EXECUTE FUNCTION refuse_rewrite();
      CREATE TRIGGER never_truncated BEFORE TRUNCATE ON blobs EXECUTE FUNCTION refuse_rewrite();

      CREATE TABLE messages (
        id uuid PRIMARY KEY,
        receiver text NOT NULL,
        kind text NOT NULL,
        stream_id text NOT NULL,
        scope text NOT NULL,
        type text NOT NULL,
        command json NOT NULL,
        traceparent text NOT NULL,
        is_timer boolean NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now(),
        due_at timestamptz NOT NULL,
        tries integer NOT NULL DEFAULT 0,
        failures integer NOT NULL DEFAULT 0,
        error text,
        dead_at timestamptz
      );
      CREATE INDEX messages_due ON messages (receiver, due_at) WHERE dead_at IS NULL;
      CREATE INDEX messages_timers ON messages (kind, stream_id) WHERE is_timer;

      CREATE TABLE idempotency_keys (
        key text PRIMARY KEY,
        fingerprint text NOT NULL,
        scope text NOT NULL
      );

      CREATE TABLE parcels (
        id uuid PRIMARY KEY,
        body text NOT NULL,
        created_at timestamptz NOT NULL DEFAULT now()
      );

      CREATE TABLE listings (
        kind text NOT NULL,
        id text NOT NULL,
        workspace_id text,
        session_id text,
        actor text NOT NULL,
        title text NOT NULL,
        status text NOT NULL,
        created_at timestamptz NOT NULL,
        updated_at timestamptz NOT NULL,
        PRIMARY KEY (kind, id)
      );
      CREATE INDEX listings_newest ON listings (kind, created_at, id);
      CREATE INDEX listings_by_workspace ON listings (kind, workspace_id, created_at, id);
      CREATE INDEX listings_by_session ON listings (kind, session_id, created_at, id);
      CREATE INDEX listings_by_status ON listings (kind, status, created_at, id);

      CREATE TABLE attempt_queue (
        attempt_id text PRIMARY KEY,
        budget_id text NOT NULL,
        lane text NOT NULL,
        lane_slots integer,
        round integer NOT NULL,
        epoch integer NOT NULL,
        takeovers integer NOT NULL DEFAULT 0,
        traceparent text NOT NULL,
        queued_at timestamptz NOT NULL DEFAULT now(),
        turn_at timestamptz NOT NULL DEFAULT clock_timestamp(),
        lease_until timestamptz
      );
      CREATE INDEX attempt_queue_turns ON attempt_queue (turn_at);
      CREATE INDEX attempt_queue_by_budget ON attempt_queue (budget_id);
    `);
  }

  down(): Promise<void> {
    return Promise.reject(
      new Error('The event store has no way down: restore a backup instead.'),
    );
  }
}
