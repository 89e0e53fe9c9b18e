import { describe, expect, it } from '@jest/globals';
import { jetstreamManager } from '@nats-io/jetstream';
import { connect } from '@nats-io/transport-node';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { createDatabase, eventually, startNats, startServers } from './index';

async function query(url, sql) {
  const client = new pg.Client(url).on('error', () => {});
  await client.connect();
  try {
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
  }
}

function connectNats(url) {
  const { host, username, password } = new URL(url);
  return connect({ servers: host, user: username, pass: password });
}

describe('real servers', () => {
  it('gives each caller an empty database of its own', async () => {
    const [one, other] = await Promise.all([
      createDatabase(),
      createDatabase(),
    ]);
    await query(one, 'CREATE TABLE notes ()');
    expect(new URL(one).port).toBe(new URL(other).port);
    await expect(query(other, 'TABLE notes')).rejects.toThrow('does not exist');
  });

  it('runs NATS with JetStream, behind a password', async () => {
    const nats = await startNats();
    await expect(connect({ servers: new URL(nats.url).host })).rejects.toThrow(
      /authorization/i,
    );
    const connection = await connectNats(nats.url);
    await (await jetstreamManager(connection)).streams.add({ name: 'notes' });
    await connection.close();
    expect(await nats.stop()).toEqual({ code: 0, signal: null });
  });

  it('runs a durable PostgreSQL that comes back after kill -9, despite a busy backend and a reused pid', async () => {
    const servers = await startServers();
    const { postgres, database_url } = servers;
    try {
      const setting = async (name) =>
        (await query(database_url, `SHOW ${name}`))[0][name];
      expect(await setting('fsync')).toBe('on');
      expect(await setting('synchronous_commit')).toBe('on');
      expect(await setting('server_encoding')).toBe('UTF8');
      expect(await setting('max_connections')).toBe('200');
      const pid_file = join(await setting('data_directory'), 'postmaster.pid');
      await query(database_url, "CREATE TABLE notes AS SELECT 'kept' AS text");

      const spin = 'DO $$ BEGIN LOOP END LOOP; END $$';
      const busy = query(database_url, spin).catch(() => 'ended');
      await eventually(async () =>
        expect(
          await query(database_url, 'SELECT query FROM pg_stat_activity'),
        ).toContainEqual({ query: spin }),
      );
      await postgres.kill();
      writeFileSync(
        pid_file,
        readFileSync(pid_file, 'utf8').replace(/\d+/, `${servers.nats.pid}`),
      );
      await postgres.start();

      expect(await busy).toBe('ended');
      expect(await query(database_url, 'TABLE notes')).toEqual([
        { text: 'kept' },
      ]);
      expect(servers.nats.ready).toBe(true);
    } finally {
      await servers.stop();
    }
  });
});
