import { eventually, makeWorkspace } from '@inquest/testing';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { request } from 'node:http';
import pg from 'pg';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';
import { makeKey, MODEL, send } from './support/tenants';

const given = scriptedStack(() => ({
  env: { INQUEST_MAX_COMMANDS_AT_ONCE: '2', INQUEST_MAX_AGENTS: '1' },
}));

let workspace_id;
beforeAll(async () => {
  const path = makeWorkspace(SHOP);
  workspace_id = (await given.client.workspaces.register({ path })).id;
});

const start = ({ client }, fields = {}) =>
  client.runs.start({
    workspace_id,
    problem: 'Why does checkout time out?',
    model: MODEL,
    memory: false,
    ...fields,
  });

/** Takes the only slot until `open` is called. */
async function fillSlots() {
  const { open, opened } = gate();
  const { id, prompts } = await given.start({ intercept: () => opened });
  await eventually(() => expect(prompts).not.toEqual([]));
  return { id, open };
}

async function withDatabase(work) {
  const database = new pg.Client(given.stack.database_url);
  await database.connect();
  return work(database).finally(() => database.end());
}

describe('a key that fills the gateway', () => {
  it('is refused unread, while other keys work, and it can still read, pause, cancel and revoke', async () => {
    const slots = await fillSlots();
    const greedy = await makeKey(given.stack, { id: 'greedy', scope: 'admin' });
    const as = (path, body) =>
      send(given.stack, greedy.api_key, 'POST', `/v1${path}`, body);
    const first = await start(greedy);
    const second = await start(greedy, { session_id: 'talk' });
    const third = await start(greedy);
    const waiting = ['a', 'b'].map((step) =>
      as('/investigations', { step, findings: 'x', model: MODEL }).catch(
        () => {},
      ),
    );
    await eventually(async () =>
      expect((await greedy.client.investigations.list()).items).toHaveLength(2),
    );

    const refused = await new Promise((resolve) =>
      request(`${given.stack.url}/v1/runs`, {
        method: 'POST',
        headers: {
          Authorization: `Bearer ${greedy.api_key}`,
          'Content-Length': 2,
        },
      })
        .on('response', resolve)
        .on('error', () => {})
        .flushHeaders(),
    );
    refused.destroy();
    expect(refused.statusCode).toBe(429);
    expect(refused.headers['retry-after']).toBe('1');

    const other = await makeKey(given.stack, { id: 'other' });
    await other.client.runs.cancel((await start(other)).id);
    await greedy.client.runs.pause(first.id);
    await greedy.client.runs.cancel(first.id);
    await greedy.client.sessions.send('talk', {
      text: '/deep-planning --cancel',
    });
    await fetch(`${given.stack.url}/v1/mcp`, {
      method: 'POST',
      headers: {
        authorization: `Bearer ${greedy.api_key}`,
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name: 'cancel_run', arguments: { id: third.id } },
      }),
    });
    for (const { id } of [first, second, third])
      expect((await greedy.client.runs.wait(id)).phase).toBe('cancelled');
    expect((await as('/runs', {})).status).toBe(429);
    expect((await as('/keys/greedy/revoke')).status).toBe(200);
    slots.open();
    await Promise.all([...waiting, given.client.runs.wait(slots.id)]);
  });
});

describe('a key with many runs queued', () => {
  it("goes in turn with another key's, holds up no offline run, and each run shows its place", async () => {
    const slots = await fillSlots();
    const many = await makeKey(given.stack, { id: 'many' });
    const few = await makeKey(given.stack, { id: 'few' });
    const ids = [];
    for (const key of [many, many, many, many, few])
      ids.push((await start(key)).id);
    await eventually(async () => {
      const runs = await Promise.all(
        ids.map((id) => given.client.runs.get(id)),
      );
      expect(runs.map(({ queue_place }) => queue_place)).toEqual([
        1, 3, 4, 5, 2,
      ]);
    });
    expect((await given.client.runs.get(slots.id)).queue_place).toBeUndefined();

    const offline = await start(many, { model: 'offline' });
    expect((await many.client.runs.wait(offline.id)).report).not.toBeNull();
    // That was a turn of its key.
    expect((await few.client.runs.get(ids[4])).queue_place).toBe(1);

    slots.open();
    for (const id of [...ids, slots.id])
      expect((await given.client.runs.wait(id)).phase).toBe('answered');
    const inOrderOf = (type) =>
      withDatabase(async (database) => {
        const { rows } = await database.query(
          'SELECT scope FROM events WHERE type = $1 AND scope = ANY($2) GROUP BY scope ORDER BY min(at)',
          [type, ids],
        );
        return rows.map(({ scope }) => ids.indexOf(scope));
      });
    expect(await inOrderOf('AttemptClaimed')).toEqual([4, 0, 1, 2, 3]);
    expect((await inOrderOf('RunFinished'))[0]).toBe(4);
  });
});

it('refuses JSON that is too deep or too wide without parsing it', async () => {
  const post = async (body) => {
    const response = await fetch(`${given.stack.url}/v1/investigations`, {
      method: 'POST',
      headers: { authorization: `Bearer ${given.stack.api_key}` },
      body,
    });
    return [response.status, (await response.json()).detail];
  };
  // Neither is ever closed, so a parser would have called it malformed.
  expect(await post('['.repeat(8e6))).toEqual([
    422,
    'JSON may nest at most 32 levels deep.',
  ]);
  expect(await post(`[${'[],'.repeat(2e6)}`)).toEqual([
    422,
    'JSON may hold at most 20000 values.',
  ]);
  const [status] = await post(
    JSON.stringify({
      step: '\\"[{,'.repeat(30_000),
      findings: 'x',
      model: 'offline',
    }),
  );
  expect(status).toBe(200);
});
