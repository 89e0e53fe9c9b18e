import { eventually } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { scriptedStack } from './support/scripted-stack';

const given = scriptedStack();
/** Past JetStream's wait for an acknowledgement, and the sweeper's. */
const SLOW_MS = 6000;

it('keeps the message of a slow handler from being delivered again, until its process dies', async () => {
  const [host] = given.stack.processes;
  const { id, run } = await given.finish();
  const [locker, database] = [0, 1].map(
    () => new pg.Client(given.stack.database_url),
  );
  await Promise.all([locker.connect(), database.connect()]);
  const message = async () =>
    (await database.query(`SELECT tries FROM messages WHERE type = 'PauseRun'`))
      .rows;
  try {
    await eventually(async () =>
      expect((await database.query('TABLE messages')).rows).toEqual([]),
    );
    // Every append to the run now waits.
    await locker.query('SELECT pg_advisory_lock(hashtextextended($1, 0))', [
      id,
    ]);
    await database.query(
      `INSERT INTO messages (id, receiver, kind, stream_id, scope, type, command, traceparent, is_timer, due_at)
       VALUES (gen_random_uuid(), 'planner', 'run', $1, $1, 'PauseRun', '{"type":"PauseRun"}', $2, false, now())`,
      [id, `00-${run.trace_id}-0123456789abcdef-00`],
    );
    await sleep(SLOW_MS);
    expect(await message()).toEqual([{ tries: 1 }]);
    const nats = await jetstreamState();
    expect(nats).toMatchObject({ num_ack_pending: 1, num_redelivered: 0 });

    await host.kill();
    await database.query(
      `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
       WHERE datname = current_database() AND application_name = 'inquest-planner'`,
    );
    await locker.query('SELECT pg_advisory_unlock_all()');
    expect(await message()).toHaveLength(1);
    await host.start();
    await eventually(async () => expect(await message()).toEqual([]));
  } finally {
    await Promise.all([locker.end(), database.end()]);
  }
});

async function jetstreamState() {
  const {
    host,
    username: user,
    password: pass,
  } = new URL(given.stack.nats_url);
  const connection = await connect({ servers: host, user, pass });
  const manager = await jetstreamManager(connection);
  return manager.consumers
    .info('INQUEST', 'planner')
    .finally(() => connection.close());
}
