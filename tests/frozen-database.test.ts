import { Database } from '@inquest/event-store';
import { createDatabase, eventually, relayTo } from '@inquest/testing';
import { beforeAll, expect, it } from '@jest/globals';
import { gate, scriptedStack } from './support/scripted-stack';

let database_url, network;
beforeAll(async () => {
  database_url = await createDatabase();
  network = await relayTo(database_url);
});
const given = scriptedStack(() => ({
  replicas: 2,
  env: { INQUEST_DATABASE_URL: network.url, INQUEST_LEASE_SECONDS: '6' },
}));

it('answers 503 while the database is silent, waits out a slow statement, and loses no reply', async () => {
  const reply = gate();
  const { id, prompts } = await given.start({ intercept: () => reply.opened });
  await eventually(() => expect(prompts).toHaveLength(1));
  const direct = await Database.open(database_url, 'test');
  const slow = direct.query('SELECT pg_sleep(9)').finally(() => direct.close());

  network.silence();
  reply.open();
  const response = await fetch(`${given.stack.url}/v1/runs/${id}`, {
    headers: { authorization: `Bearer ${given.stack.api_key}` },
  });
  expect(response.status).toBe(503);
  expect((await response.json()).detail).toContain('frozen');
  expect(await given.client.problems()).toEqual([
    expect.stringContaining('not answering'),
  ]);
  expect(await slow).toHaveLength(1);

  network.mend();
  expect(await eventually(() => given.client.runs.wait(id))).toMatchObject({
    phase: 'answered',
    budget: { requests: 4, tokens: { estimated: 0 } },
  });
  expect(prompts).toHaveLength(4);
});
