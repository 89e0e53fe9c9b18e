import { eventually } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { gate, scriptedStack } from './support/scripted-stack';
import { storeOf } from './support/store';

const given = scriptedStack(() => ({ env: { INQUEST_MAX_AGENTS: '2' } }));
const store = storeOf(given);

async function admin(...args) {
  const { code, stdout } = await store.cli(['admin', ...args, '--json']);
  return { code, ...JSON.parse(stdout) };
}

describe('dead letters', () => {
  it('are listed with their cause, and have their effect once replayed', async () => {
    await store.query(
      `ALTER TABLE events ADD CONSTRAINT out_of_order CHECK (type <> 'ReportOffered')`,
    );
    const { id } = await given.finish();
    await eventually(async () => {
      // Spares the test the waits between tries.
      await store.query(
        'UPDATE messages SET due_at = now() WHERE failures > 0',
      );
      expect((await given.client.admin.deadLetters()).items).toHaveLength(1);
    });
    const { items } = await admin('dead-letters');
    expect(items).toMatchObject([
      {
        scope: id,
        receiver: 'delivery',
        type: 'DeliverReport',
        error: expect.stringContaining('out_of_order'),
      },
    ]);
    expect(await admin('audit')).toMatchObject({ code: 0, unsettled: 1 });
    expect((await store.cli(['admin', 'replay'])).code).toBe(2);

    await store.query('ALTER TABLE events DROP CONSTRAINT out_of_order');
    expect(
      await admin('replay', items[0].id.slice(0, 4).toUpperCase()),
    ).toEqual({ code: 0, replayed: 1 });
    await store.settled();
    expect(await admin('audit')).toMatchObject({ code: 0, unsettled: 0 });
    await expect(
      given.client.admin.replay({ id: items[0].id }),
    ).rejects.toMatchObject({ problem: { code: 'not_found' } });
  });
});

describe('inquest admin rebuild', () => {
  const listings = () =>
    store.query('SELECT * FROM listings ORDER BY kind, id');

  it('restores listings that are missing or wrong, and drops those of nothing', async () => {
    const { id } = await given.finish();
    await store.settled();
    const before = await listings();
    expect(await admin('rebuild')).toMatchObject({ corrected_rows: 0 });

    await store.query('DELETE FROM listings WHERE id <> $1', id);
    await store.query(
      `UPDATE listings SET status = 'running', actor = 'nobody'`,
    );
    await store.query(
      `INSERT INTO listings VALUES ('run', 'run-0', NULL, NULL, '', '', '', now(), now())`,
    );
    expect(await admin('rebuild')).toMatchObject({
      corrected_rows: before.length + 1,
    });
    expect(await listings()).toEqual(before);
  });

  it('restores notes that are missing or wrong', async () => {
    const notes = () => store.query('SELECT * FROM notes ORDER BY id');
    const { id } = await given.finish({ memory: true });
    await given.finish({ memory: true });
    await store.settled();
    const before = await notes();
    expect(new Set(before.map(({ scope }) => scope)).size).toBe(2);

    await store.query('DELETE FROM notes WHERE scope = $1', id);
    await store.query(`UPDATE notes SET terms = '{}'`);
    await admin('rebuild');
    expect(await notes()).toEqual(before);
    expect(await admin('rebuild')).toMatchObject({ corrected_rows: 0 });
  });

  it('queues a lost attempt again, and leaves those in flight to their executor', async () => {
    const reply = gate();
    const runs = [];
    for (let n = 0; n < 3; n++)
      runs.push(await given.start({ intercept: () => reply.opened }));
    await eventually(async () => {
      expect(runs.flatMap(({ prompts }) => prompts)).toHaveLength(2);
      expect(await store.query('SELECT FROM attempt_queue')).toHaveLength(3);
    });
    await store.query(
      'DELETE FROM attempt_queue WHERE attempt_id <> $1',
      `${runs[0].id}.J1`,
    );
    expect(await given.client.admin.rebuild()).toMatchObject({
      corrected_rows: 2,
    });

    reply.open();
    for (const { id, prompts } of runs) {
      expect((await given.client.runs.wait(id)).phase).toBe('answered');
      expect(prompts).toHaveLength(4);
    }
  });

  it('finds nothing to correct, and the audit no breach, while runs go on', async () => {
    let isRunning = true;
    const finished = Promise.all(
      ['standard', 'quality'].map((mode) =>
        given.finish({ model: 'compatible:tree', mode }),
      ),
    ).finally(() => (isRunning = false));
    while (isRunning) {
      expect((await given.client.admin.rebuild()).corrected_rows).toBe(0);
      expect((await given.client.admin.audit()).breaches).toEqual([]);
    }
    expect((await finished).map(({ run }) => run.phase)).toEqual([
      'answered',
      'answered',
    ]);
  });
});

describe('inquest admin audit', () => {
  const forge = (kind, stream_id, scope, type, data) =>
    store.query(
      `INSERT INTO events SELECT $1, $2, coalesce(max(version), 0) + 1, $3, $4, 1, $5, now(), 'test', ''
       FROM events WHERE kind = $1 AND stream_id = $2`,
      kind,
      stream_id,
      scope,
      type,
      JSON.stringify(data),
    );

  it('passes real runs, and exits 1 on breaches in any batch', async () => {
    const { id } = await given.finish({
      model: 'compatible:heavy',
      limits: { max_tokens: 30_000 },
    });
    await store.settled();
    const clean = await admin('audit');
    expect(clean).toMatchObject({ code: 0, unsettled: 0, breaches: [] });

    await forge('budget', id, id, 'TokensSettled', {
      request_id: 'r',
      tokens: 1,
      estimated: false,
    });
    await forge(
      'budget',
      'run-unreadable',
      'run-unreadable',
      'TokensSettled',
      {},
    );
    for (let n = 100; n < 250; n++)
      await forge('session', `z${n}`, `session/z${n}`, 'RunRequested', {
        run_id: n === 249 ? 'run-lost' : id,
      });

    expect(await admin('audit')).toMatchObject({
      code: 1,
      scopes: clean.scopes + 151,
      breaches: [
        { guarantee: 'true_charge', stream_id: id },
        { guarantee: 'whole_log', stream_id: 'run-unreadable' },
        { guarantee: 'no_lost_command', stream_id: 'z249' },
      ],
    });
  });
});
