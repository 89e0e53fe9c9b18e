import {
  budgetStream,
  message,
  runStream,
  sessionStream,
} from '@inquest/contracts';
import { EventStore, StoredScope } from '@inquest/event-store';
import { joinTrace } from '@inquest/telemetry';
import { eventually, readFile } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { randomUUID } from 'node:crypto';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';
import { storeOf } from './support/store';
import { makeKey } from './support/tenants';

const given = scriptedStack(() => ({ replicas: 2 }));
const store = storeOf(given);

const codeOf = (call) =>
  call.then(
    () => 'done',
    (error) => error.problem.code,
  );

/** The status of every route that takes this id, on every replica. */
async function statuses(collection, id) {
  const { paths } = await (
    await fetch(`${given.stack.url}/openapi.json`)
  ).json();
  const found = {};
  for (const { url } of given.stack.processes) {
    for (const [path, methods] of Object.entries(paths)) {
      if (!path.startsWith(`/v1/${collection}/{id}`)) continue;
      for (const method of Object.keys(methods)) {
        const { status } = await fetch(
          url + path.replace('{id}', id).replace(/\{\w+\}/, '1'),
          {
            method,
            headers: { authorization: `Bearer ${given.stack.api_key}` },
            body:
              method === 'post'
                ? JSON.stringify(BODIES[path.split('/').at(-1)] ?? {})
                : undefined,
          },
        );
        (found[status] ??= []).push(`${method} ${path}`);
      }
    }
  }
  return found;
}
const STEP = {
  step: 'Why is it slow?',
  findings: 'It waits.',
  next_step_required: true,
  model: 'compatible:leaf',
};
const BODIES = {
  inputs: { text: 'More.' },
  ask: { question: 'And then?' },
  fork: { at_step: 1 },
  steps: STEP,
  challenge: { workspace_id: 'workspace-0' },
};

const readEverywhere = (path) =>
  Promise.all(
    given.stack.processes.map(async ({ url }) => {
      const headers = { authorization: `Bearer ${given.stack.api_key}` };
      expect((await fetch(url + path, { headers })).status).toBe(200);
    }),
  );

const append = (stream, id, fields) =>
  new EventStore(store.database).append({
    stream,
    id,
    expected_version: 0,
    provenance: { actor: 'test', ...joinTrace() },
    events: [],
    messages: [],
    ...fields,
  });
const released = { type: 'TokensReleased', request_id: 'late', at: 1 };

describe('deleting a run', () => {
  it('removes its text from every table, answers 410 everywhere, and leaves its session usable', async () => {
    const other = await given.finish();
    const { id, run } = await given.finish({
      problem: `Why does the falcon checkout time out? ${'Detail. '.repeat(200)}`,
      files: {
        ...SHOP,
        'falcon.py': 'def falcon_checkout():\n    time_out()\n',
      },
      session_id: 'team',
      memory: true,
      capture: true,
      sources: [{ name: 'falcon.log', text: 'started\n' }],
      // Only a claim on the workspace becomes a note.
      intercept: ({ role, turn }) =>
        role === 'solver' && turn === 0
          ? { calls: [readFile('falcon.py')] }
          : undefined,
    });
    await given.client.sessions.send('team', { text: 'And the falcon?' });
    await store.settled();
    await store.query('CREATE TABLE added_later (scope text, content text)');
    await store.query(
      `INSERT INTO added_later VALUES ($1, 'falcon'), ($2, 'kept')`,
      id,
      other.id,
    );
    await readEverywhere(`/v1/runs/${id}`);
    expect(await store.query('SELECT FROM source_chunks')).toHaveLength(1);
    expect(await store.tablesHolding('falcon')).toEqual(
      expect.arrayContaining([
        'added_later',
        'blobs',
        'events',
        'listings',
        'notes',
        'sources',
      ]),
    );

    expect((await store.cli(['delete', id.slice(4, 5)])).code).toBe(2);
    expect(await store.cli(['delete', id.slice(0, 12)])).toMatchObject({
      code: 0,
      stdout: `Deleted ${id}.\n`,
    });
    expect(await store.tablesHolding('falcon')).toEqual([]);
    expect(await store.query('SELECT FROM source_chunks')).toEqual([]);
    expect(await store.query('SELECT content FROM added_later')).toEqual([
      { content: 'kept' },
    ]);
    expect(await statuses('runs', id)).toEqual({ 410: expect.anything() });
    expect(await statuses('reports', run.report.id)).toEqual({
      410: expect.anything(),
    });
    expect(await store.cli(['show', id])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('was deleted'),
    });
    expect((await given.client.runs.get(other.id)).report).toMatchObject({
      answer: other.report.answer,
    });

    const say = (text) => given.client.sessions.send('team', { text });
    expect(await given.client.sessions.get('team')).toMatchObject({
      run_ids: [id],
    });
    for (const text of [
      'And then?',
      '/deep-planning --status',
      '/deep-planning',
    ])
      expect((await say(text)).text).not.toMatch(/deleted|falcon|unfinished/);
    expect(await given.client.sessions.get('team')).toMatchObject({
      armed: true,
    });
    const next = await given.finish({
      workspace_id: run.workspace_id,
      session_id: 'team',
    });
    expect(next.run.phase).toBe('answered');
    expect((await given.client.sessions.reports('team')).items).toMatchObject([
      { run_id: next.id },
    ]);
    expect((await given.client.admin.audit()).breaches).toEqual([]);
  });

  it('refuses one that is unfinished or unknown, and keeps out a reply that comes afterwards', async () => {
    const reply = gate();
    const { id, prompts } = await given.start({
      problem: 'The sparrow?',
      intercept: () => reply.opened,
    });
    await eventually(() => expect(prompts).toHaveLength(1));
    expect(await codeOf(given.client.runs.delete(id))).toBe('run_unfinished');
    expect(await codeOf(given.client.runs.delete(`${id}.J1`))).toBe(
      'not_found',
    );
    expect(await codeOf(given.client.runs.delete('session/team'))).toBe(
      'not_found',
    );

    await given.client.runs.cancel(id);
    await given.client.runs.delete(id);
    reply.open();
    await given.finish();
    await store.settled();
    expect(await store.tablesHolding('sparrow')).toEqual([]);
    expect(
      await store.query('SELECT FROM events WHERE scope = $1', id),
    ).toEqual([]);
  });

  it('is told to a key of its workspace, and to no other', async () => {
    const [own, other] = [await given.finish(), await given.finish()];
    await given.client.runs.delete(own.id);
    const codes = [];
    for (const [index, { run }] of [own, other].entries()) {
      const { client } = await makeKey(given.stack, {
        id: `team-${index}`,
        workspace_ids: [run.workspace_id],
      });
      codes.push(
        await codeOf(client.runs.get(own.id)),
        await codeOf(client.admin.export()),
      );
    }
    expect(codes).toEqual(['deleted', 'forbidden', 'not_found', 'forbidden']);
  });

  it('is not undone by repeating the request that started it', async () => {
    const { run } = await given.finish();
    const start = () =>
      given.client.runs.start(
        { workspace_id: run.workspace_id, problem: 'Why?', model: 'offline' },
        { idempotency_key: 'once' },
      );
    const { id } = await given.client.runs.wait((await start()).id);
    await given.client.runs.delete(id);
    expect(await codeOf(start())).toBe('deleted');
  });

  it('turns away an append that was already waiting, and drops a message from another scope', async () => {
    let late;
    await store.database.transaction(async (sql) => {
      const scope = new StoredScope(sql, 'run-gone');
      await scope.lock();
      late = append(budgetStream, 'run-gone', { events: [released] });
      await eventually(async () =>
        expect(
          await store.query(
            `SELECT FROM pg_locks WHERE locktype = 'advisory' AND NOT granted`,
          ),
        ).not.toEqual([]),
      );
      await scope.delete('test');
    });
    expect(await late).toBe('conflict');

    const letter = message(
      runStream,
      'run-gone',
      { type: 'Note', text: 'long '.repeat(300) },
      60_000,
    );
    const messages = [{ ...letter, message_id: randomUUID(), traceparent: '' }];
    expect(await append(sessionStream, 'sender', { messages })).toBe(
      'appended',
    );
    expect(await store.tablesHolding('run-gone')).toEqual(['deletions']);
  });
});

describe('deleting an investigation', () => {
  it('removes it while it is open, and leaves its fork whole', async () => {
    const { investigations } = given.client;
    const { session_id: id } = await investigations.step(STEP);
    await investigations.step({
      ...STEP,
      continuation_id: id,
      findings: 'A heron. '.repeat(200),
    });
    const fork = await investigations.fork(id, { at_step: 1 });
    await readEverywhere(`/v1/investigations/${id}`);
    expect(await store.tablesHolding('heron')).toContain('blobs');

    expect((await store.cli(['delete', id])).code).toBe(0);
    expect(await store.tablesHolding('heron')).toEqual([]);
    expect(await statuses('investigations', id)).toEqual({
      410: expect.anything(),
    });
    expect(await investigations.get(fork.id)).toEqual(fork);
  });

  it('lets its session begin another', async () => {
    const { workspace_id } = (await given.finish()).run;
    const step = () =>
      given.client.sessions.send('steps', {
        workspace_id,
        text: '/thinkdeep Why?',
        run_options: { model: STEP.model },
      });
    const first = await step();
    await given.client.investigations.delete(first.investigation_id);
    const second = await step();
    expect(second).toMatchObject({ kind: 'answer' });
    expect(second.investigation_id).not.toBe(first.investigation_id);
  });
});

describe('inquest admin prune', () => {
  it('deletes only finished work that is old enough, and nothing in a dry run', async () => {
    const prune = async (...flags) => {
      const { stdout } = await store.cli([
        'admin',
        'prune',
        '--json',
        '--older-than',
        ...flags,
      ]);
      return JSON.parse(stdout).items.map(({ id }) => id);
    };
    const finished = await given.finish();
    const { investigations } = given.client;
    const open = await investigations.step(STEP);
    const concluded = await investigations.step({
      ...STEP,
      next_step_required: false,
    });
    await store.settled();
    const paused = await given.finish({ intercept: () => ({ status: 401 }) });
    // Neither its timer nor its listing may be what spares it.
    await store.query('DELETE FROM messages WHERE is_timer');
    await store.query(
      `UPDATE listings SET status = 'answered' WHERE id = $1`,
      paused.id,
    );
    await store.settled();

    expect(await prune('1h')).toEqual([]);
    const due = await prune('0s', '--dry-run');
    expect(due).toEqual(
      expect.arrayContaining([finished.id, concluded.session_id]),
    );
    expect(due).not.toContain(open.session_id);
    expect(await codeOf(given.client.runs.get(finished.id))).toBe('done');
    expect(await prune('0s')).toEqual(due);
    expect(await codeOf(given.client.runs.get(finished.id))).toBe('deleted');
    expect((await given.client.runs.list()).items).toMatchObject([
      { id: paused.id },
    ]);
    expect(
      (await store.cli(['admin', 'prune', '--older-than', '30'])).code,
    ).toBe(2);
  });
});
