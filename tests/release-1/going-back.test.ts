import { Database } from '@inquest/event-store';
import { createDatabase, runCli, startNats } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { query } from './released-data';

it('refuses to start on a database that a later version has migrated', async () => {
  const [database_url, nats] = await Promise.all([
    createDatabase(),
    startNats(),
  ]);
  try {
    await (await Database.open(database_url, 'test')).close();
    await query(
      database_url,
      `INSERT INTO migrations (timestamp, name) VALUES (9000000000000, 'Later9000000000000')`,
    );
    const { code, stderr } = await runCli(['serve', 'planner'], {
      env: {
        INQUEST_DATABASE_URL: database_url,
        INQUEST_NATS_URL: nats.url,
        INQUEST_PORT: '0',
      },
    });
    expect(stderr).toMatch(
      /^error: A newer version .*\(Later9000000000000\).* restore the backup/,
    );
    expect(code).toBe(2);
  } finally {
    await nats.stop();
  }
});
