import { eventually, startServers } from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { gate, scriptedStack } from './support/scripted-stack';

let servers;
beforeAll(async () => {
  servers = await startServers();
});
const given = scriptedStack(() => ({
  servers,
  split: true,
  env: { INQUEST_LEASE_SECONDS: '2' },
}));
afterAll(() => servers.stop());

const executor = () => given.stack.process('executor');

/** Starts a leaf, and returns once the solver's second request is with the model, which holds it. */
async function startAndHold(body = {}) {
  const reply = gate();
  const started = await given.start({
    ...body,
    intercept: ({ turn }) => (turn === 1 ? reply.opened : undefined),
  });
  await eventually(() => expect(started.prompts).toHaveLength(3));
  return { ...started, release: reply.open };
}

async function expectPaidOnce({ id, prompts }) {
  const run = await eventually(() => given.client.runs.wait(id));
  expect(run).toMatchObject({
    phase: 'answered',
    budget: { requests: 4, tokens: { estimated: 0, reserved: 0 } },
  });
  expect(prompts).toHaveLength(4);
}

const readiness = async () => {
  const response = await fetch(`${executor().url}/readyz`);
  return { status: response.status, ...(await response.json()) };
};
const allReady = () =>
  eventually(async () => {
    for (const { url } of given.stack.processes)
      expect((await fetch(`${url}/readyz`)).status).toBe(200);
  });

describe('an executor', () => {
  it("calls a model once though it is slower than the lease and JetStream's ack wait", async () => {
    const held = await startAndHold();
    await sleep(6000);
    held.release();
    await expectPaidOnce(held);
  });

  it('lets a request in flight finish on SIGTERM, so that a deploy pauses nothing', async () => {
    const held = await startAndHold();
    const stopped = executor().stop();
    await eventually(async () =>
      expect((await readiness()).accepting).toBe(false),
    );
    held.release();
    expect(await stopped).toMatchObject({ code: 0 });
    await executor().start();
    await expectPaidOnce(held);
  });

  it('leaves an unknown outcome when killed, which is sent again only with consent', async () => {
    const [retried, finished, unattended] = [
      await startAndHold(),
      await startAndHold(),
      await startAndHold({ on_unknown: 'retry' }),
    ];
    await executor().kill();
    for (const { release } of [retried, finished, unattended]) release();
    await executor().start();

    const paused = await given.client.runs.wait(retried.id);
    expect(paused.pause.choices.map(({ name }) => name)).toEqual([
      'retry_unknown',
      'finish',
    ]);
    expect(paused.budget.tokens.estimated).toBeGreaterThan(0);
    await expect(given.client.runs.resume(retried.id)).rejects.toThrow(
      /charged twice/,
    );
    expect(retried.prompts).toHaveLength(3);
    await given.client.runs.resume(retried.id, { choice: 'retry_unknown' });
    for (const { id, prompts } of [retried, unattended]) {
      expect((await given.client.runs.wait(id)).phase).toBe('answered');
      // The job went on from its journal: only the lost request was repeated.
      expect(prompts.map(({ role, turn }) => `${role} ${turn}`)).toEqual([
        'planner 0',
        'solver 0',
        'solver 1',
        'solver 1',
        'critic 0',
      ]);
    }

    await given.client.runs.wait(finished.id);
    expect(
      (await given.client.runs.resume(finished.id, { choice: 'finish' })).phase,
    ).toBe('partial');
    expect(finished.prompts).toHaveLength(3);
  });
});

describe('an outage', () => {
  it('of PostgreSQL, longer than the lease, discards no paid answer', async () => {
    const held = await startAndHold();
    await servers.postgres.stop();
    held.release();
    expect(await readiness()).toMatchObject({
      status: 503,
      database: false,
      bus: true,
    });
    await expect(given.client.runs.list()).rejects.toMatchObject({
      problem: { status: 503 },
    });
    await sleep(2500);
    await servers.postgres.start();
    await expectPaidOnce(held);
    await allReady();
  });

  it("of NATS, with JetStream's whole store lost, loses no work", async () => {
    const held = await startAndHold();
    await servers.nats.kill();
    held.release();
    await eventually(async () =>
      expect(await readiness()).toMatchObject({
        status: 503,
        database: true,
        bus: false,
      }),
    );
    await servers.nats.start();
    await expectPaidOnce(held);
    await allReady();
  });

  it('of the planner is a 503 for commands, while runs can still be read', async () => {
    const held = await startAndHold();
    await given.stack.process('planner').kill();
    held.release();
    await expect(given.client.runs.pause(held.id)).rejects.toMatchObject({
      problem: { code: 'unavailable' },
    });
    expect((await given.client.runs.get(held.id)).phase).toBe('running');
    await given.stack.process('planner').start();
    await expectPaidOnce(held);
  });
});

it('pauses a run whose message keeps failing, and goes on once the fault is mended', async () => {
  const held = await startAndHold();
  const database = new pg.Client(servers.database_url);
  await database.connect();
  await database.query(
    `ALTER TABLE events ADD CONSTRAINT fault CHECK (type <> 'CandidateProposed') NOT VALID`,
  );
  held.release();
  expect((await given.client.runs.wait(held.id)).pause.reason).toBe(
    'internal_error',
  );
  await database.query('ALTER TABLE events DROP CONSTRAINT fault');
  await database.end();
  await given.client.runs.resume(held.id);
  await expectPaidOnce(held);
});
