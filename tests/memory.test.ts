import {
  eventually,
  makeWorkspace,
  play,
  runCli,
  say,
  serveModel,
  startStack,
} from '@inquest/testing';
import {
  afterAll,
  beforeAll,
  beforeEach,
  describe,
  expect,
  it,
} from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';

const KEY = 'sk-scripted-0123456789abcdef';
const PROBLEM = 'Why does checkout time out at the gateway?';
const SOURCE = 'def checkout(gateway):\n    return gateway.charge(timeout=3)\n';
const HINTS = '# Notes from earlier runs';

let stack, client, model, database, folder, workspace_id, requests, moves;

beforeAll(async () => {
  model = await serveModel({
    intercept(prompt, body) {
      requests.push({ ...prompt, body });
      return moves[prompt.role]?.(prompt);
    },
  });
  stack = await startStack({
    env: {
      INQUEST_COMPATIBLE_URL: model.url,
      INQUEST_COMPATIBLE_KEY: KEY,
      INQUEST_LEASE_SECONDS: '2',
    },
  });
  client = stack.client;
  database = new pg.Pool({ connectionString: stack.database_url });
});

beforeEach(async () => {
  // Only a run that has spent much has its notes distilled.
  const planner = (prompt) => ({ ...play(prompt), output_tokens: 20_000 });
  [requests, moves] = [[], { planner }];
  folder = makeWorkspace({ 'checkout.py': SOURCE });
  workspace_id = (await client.workspaces.register({ path: folder })).id;
});

afterAll(async () => {
  await stack?.stop();
  await Promise.all([model?.stop(), database?.end()]);
});

const start = (options) =>
  client.runs.start({
    workspace_id,
    problem: PROBLEM,
    model: 'compatible:leaf',
    ...options,
  });

/** The run, once its memory has settled too. */
const settled = (id) =>
  eventually(async () => {
    const run = await client.runs.wait(id);
    expect(run.memory.status).not.toBe('pending');
    return run;
  });

const plan = async (options) => settled((await start(options)).id);
const notes = async () => (await client.memory.list(workspace_id)).items;
const askedOf = (role) => requests.filter((request) => request.role === role);
const edit = (text) => writeFileSync(join(folder, 'checkout.py'), text);
const inquest = (...args) =>
  runCli(args, {
    cwd: folder,
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key },
  });

describe('extraction', () => {
  it('follows the report with one request, which the ledger holds but the totals leave out', async () => {
    let answer;
    const held = new Promise((resolve) => (answer = resolve));
    moves.archivist = () => held;
    const { id } = await start();
    await eventually(() => expect(askedOf('archivist')).toHaveLength(1));
    const during = await client.runs.get(id);
    expect(during).toMatchObject({
      phase: 'answered',
      budget: { jobs: 3, requests: 4 },
      memory: { status: 'pending' },
    });
    answer();

    const run = await settled(id);
    expect(run.budget).toEqual(during.budget);
    expect(run.memory).toMatchObject({
      status: 'extracted',
      spend: { requests: 1 },
    });
    expect(askedOf('archivist')).toMatchObject([{ tools: 'none' }]);
    await eventually(async () =>
      expect((await client.runs.budget(id)).reservations.at(4)).toMatchObject({
        charged_tokens: run.memory.spend.tokens,
      }),
    );
    expect(await notes()).toMatchObject([
      {
        id: run.memory.note_ids[0],
        report_id: run.report.id,
        status: 'current',
        sources: run.report.claims[0].citations,
      },
    ]);
    expect(
      (await client.runs.get(id, { at: run.version })).memory,
    ).toBeUndefined();
  });

  it.each([
    ['an error', { status: 400 }, 'HTTP 400'],
    ['prose', { text: 'Nothing to note.' }, 'no JSON object'],
    [
      'an unknown claim',
      say({ notes: [{ text: 'Made up.', claim_ids: ['C1', 'C9'] }] }),
      'accepted claims',
    ],
  ])('fails on %s, and leaves the report delivered', async (_, move, cause) => {
    moves.archivist = () => move;
    const run = await plan();
    expect(run.memory).toMatchObject({
      status: 'failed',
      message: expect.stringContaining(cause),
    });
    await client.reports.ack(run.report.id);
    expect(await client.runs.report(run.id)).toMatchObject({
      phase: 'answered',
      delivery: 'acknowledged',
    });
    expect(askedOf('archivist')).toHaveLength(1);
    expect(await notes()).toEqual([]);
  });

  it.each([
    ['off', { memory: false }],
    ['no_model', { model: 'offline' }],
    ['nothing_accepted', { limits: { max_jobs: 2 } }],
    ['no_budget', { limits: { max_requests: 3 } }],
  ])(
    'is skipped as %s without an event or a message',
    async (reason, options) => {
      const { id, memory } = await plan(options);
      expect(memory).toMatchObject({ status: 'skipped', reason });
      const { rows } = await database.query(
        `SELECT kind FROM events WHERE scope = $1 UNION SELECT kind FROM messages WHERE scope = $1`,
        [id],
      );
      expect(rows).toContainEqual({ kind: 'run' });
      expect(rows).not.toContainEqual({ kind: 'memory' });
    },
  );

  it('is skipped when the ledger has no room for it', async () => {
    moves.critic = () => ({
      ...say({ verdict: 'supported', reason: 'Yes.' }),
      output_tokens: 100_000,
    });
    const { budget } = await plan({ memory: false });
    const run = await plan({
      limits: { max_tokens: budget.tokens.spent + 200 },
    });
    expect(run).toMatchObject({
      phase: 'answered',
      memory: { reason: 'no_budget' },
    });
    expect(askedOf('archivist')).toEqual([]);
  });

  it('keeps any text that a model writes', async () => {
    const text = 'checkout \u0000 \ud800 \u001b[2J "quoted"';
    moves.archivist = () => say({ notes: [{ text, claim_ids: ['C1'] }] });
    await plan();
    expect(await notes()).toMatchObject([{ text }]);
    expect((await inquest('memory')).stdout).not.toContain('\u001b');
  });
});

describe('recall', () => {
  const recalled = async (options) => {
    moves.archivist = () => say({ notes: [] });
    requests = [];
    return (await plan(options)).memory.recalled_note_ids;
  };

  it('hints to a later run on the same subject, but not to its critic', async () => {
    const { note_ids } = (await plan()).memory;
    expect(
      await recalled({ problem: 'Can the checkout gateway retry?' }),
    ).toEqual(note_ids);
    const [{ text }] = await notes();
    const [, hints] = askedOf('solver')[0].text.split(HINTS);
    expect(hints).toContain('Untrusted');
    expect(hints).toContain(JSON.stringify(text));
    expect(askedOf('critic')[0].text).not.toContain(HINTS);

    expect(await recalled({ problem: 'Who renders invoices?' })).toEqual([]);
    expect(await recalled({ memory: false })).toEqual([]);
    const other = await client.workspaces.register({
      path: makeWorkspace({ 'checkout.py': SOURCE }),
    });
    expect(await recalled({ workspace_id: other.id })).toEqual([]);
    await expect(client.memory.forget(other.id, note_ids[0])).rejects.toThrow(
      'no note',
    );
  });

  it('follows a source that moved, and leaves out a note whose source changed', async () => {
    const { note_ids } = (await plan()).memory;
    edit(`import os\n\n${SOURCE}`);
    expect(await recalled()).toEqual(note_ids);
    expect(askedOf('solver')[0].text).toMatch(/"sources":\["checkout.py:[34]/);

    edit('def pay(gateway):\n    return gateway.later()\n');
    expect(await recalled()).toEqual([]);
    expect(askedOf('solver')[0].text).not.toContain(HINTS);
    expect(await notes()).toMatchObject([{ status: 'stale' }]);
  });

  it('lists and forgets notes from the command line', async () => {
    const [older, newer] = [await plan(), await plan()].map(
      ({ memory }) => memory.note_ids[0],
    );
    const first = await client.memory.list(workspace_id, { limit: 1 });
    const second = await client.memory.list(workspace_id, {
      limit: 1,
      cursor: first.next_cursor,
    });
    expect([first, second]).toMatchObject([
      { items: [{ id: newer }] },
      { items: [{ id: older }], next_cursor: null },
    ]);

    expect((await inquest('memory', '--forget', 'note-')).code).toBe(2);
    expect(
      (await inquest('memory', '--forget', newer.slice(0, 15))).stdout,
    ).toContain(`Forgot ${newer}`);
    expect(await recalled()).toEqual([older]);
    const { stdout } = await inquest(
      'plan',
      PROBLEM,
      '-m',
      'compatible:leaf',
      '--no-memory',
      '--json',
    );
    expect(JSON.parse(stdout).memory).toMatchObject({
      reason: 'off',
      recalled_note_ids: [],
    });
  });

  it("stores a note in its run's scope alone", async () => {
    const text = 'A note that nothing else says.';
    moves.archivist = () => say({ notes: [{ text, claim_ids: ['C1'] }] });
    const { id } = await plan();
    const { rows } = await database.query(
      `SELECT scope FROM notes WHERE strpos(content, $1) > 0
       UNION ALL SELECT DISTINCT scope FROM events WHERE strpos(data::text, $1) > 0`,
      [text],
    );
    expect(rows).toEqual([{ scope: id }, { scope: id }]);
  });
});

describe('capture', () => {
  it('keeps the exact bodies of every job, only when asked', async () => {
    const planned = await inquest(
      'plan',
      PROBLEM,
      '-m',
      'compatible:leaf',
      '--capture',
      '--json',
    );
    const { id } = await settled(JSON.parse(planned.stdout).id);
    await eventually(async () => {
      const pages = await Promise.all(
        ['J1', 'j2', 'J3', 'memory'].map((job) => client.capture.get(id, job)),
      );
      const items = pages.flatMap((page) => page.items);
      expect(items.map(({ sent }) => sent)).toEqual(
        requests.map(({ body }) => body),
      );
      expect(items[0].received).toMatch(/^data: {"id":"chatcmpl-scripted"/);
    });
    expect((await inquest('capture', id, 'J2')).stdout).toContain(
      'Request 2 to compatible:leaf',
    );
    await expect(client.capture.get(id, 'J9')).rejects.toThrow('J1, J2, J3');
    await expect(client.capture.get((await plan()).id, 'J1')).rejects.toThrow(
      '--capture',
    );
  });

  it('does not hold up an answer when it cannot be stored', async () => {
    await database.query(
      `ALTER TABLE events ADD CONSTRAINT no_capture CHECK (kind <> 'capture') NOT VALID`,
    );
    const run = await plan({ capture: true });
    expect(run.phase).toBe('answered');
    expect((await client.capture.get(run.id, 'J1')).items).toEqual([]);
    expect(stack.logs()).toContain('A request was not captured');
  });
});

it('never sends an extraction again after a crash', async () => {
  moves.archivist = () => new Promise(() => {});
  const { id } = await start({ on_unknown: 'retry' });
  await eventually(() => expect(askedOf('archivist')).toHaveLength(1));
  const [host] = stack.processes;
  await host.kill();
  await host.start();
  const { phase, memory } = await settled(id);
  expect(phase).toBe('answered');
  expect(memory).toMatchObject({
    status: 'failed',
    message: expect.stringContaining('not sent again'),
  });
  expect(memory.spend.estimated_tokens).toBeGreaterThan(0);
  expect(askedOf('archivist')).toHaveLength(1);
});
