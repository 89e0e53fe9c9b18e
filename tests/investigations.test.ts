import { Database } from '@inquest/event-store';
import {
  eventually,
  makeWorkspace,
  runCli,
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
import { connect } from '@nats-io/transport-node';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { storedBytes } from '../tools/bench/steps';
import { gate } from './support/scripted-stack';

const model = 'compatible:leaf';
const STEP = {
  step: 'Why is it slow?',
  findings: 'It waits.',
  next_step_required: true,
  model,
};

let stack, server, api, prompts, intercept;

beforeAll(async () => {
  server = await serveModel({
    intercept(prompt, body) {
      prompts.push({ ...prompt, body });
      return intercept?.(prompt);
    },
  });
  const folder = makeWorkspace({
    'connections.json': JSON.stringify({
      connections: { vast: { url: server.url, context_tokens: 4_000_000 } },
    }),
  });
  stack = await startStack({
    env: {
      INQUEST_COMPATIBLE_URL: server.url,
      INQUEST_CONNECTIONS: join(folder, 'connections.json'),
      INQUEST_LEASE_SECONDS: '2',
    },
  });
  api = stack.client.investigations;
});

afterAll(async () => {
  await stack?.stop();
  await server?.stop();
});

beforeEach(() => {
  prompts = [];
  intercept = undefined;
});

const inquest = (args, { env, ...options } = {}) =>
  runCli(args, {
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key, ...env },
    ...options,
  });

const FLAGS = ['thinkdeep', '--step', 'Why?', '--findings', 'It waits.'];

async function request(path, body, headers = {}) {
  const response = await fetch(stack.url + path, {
    method: body ? 'POST' : 'GET',
    headers: { authorization: `Bearer ${stack.api_key}`, ...headers },
    body: body && JSON.stringify(body),
  });
  return {
    status: response.status,
    location: response.headers.get('location'),
    body: await response.json(),
  };
}

describe('the command', () => {
  it('shows the model the checked files intact, and nothing that was not passed', async () => {
    const cwd = makeWorkspace({
      'my docs/café.py': '\ufeffnom = "Zoë"\r\nprint(nom)',
      'log.txt': 'one\ntwo\nthree\n',
      'named.py': 'ONLY_NAMED',
      'other.py': 'NEVER_PASSED',
      'logo.png': Buffer.from([137, 0, 1]),
    });
    const { code, stdout, stderr } = await inquest(
      [
        ...FLAGS,
        ...[
          '--model',
          model,
          '--files-checked',
          'my docs/café.py, log.txt:2-2,',
          '--files-checked',
          'logo.png,gone.py',
        ],
        ...[
          '--relevant-files',
          'named.py',
          '--confidence',
          'Very High',
          '--output',
          'out.json',
          '--verbose',
        ],
      ],
      { cwd, env: { CANARY: 'IN_THE_ENVIRONMENT' } },
    );

    expect(code).toBe(0);
    const [{ text, body }] = prompts;
    expect(text).toContain(
      '--- File: my docs/café.py ---\nnom = "Zoë"\r\nprint(nom)\n--- End of my docs/café.py ---',
    );
    expect(text).toContain(
      '--- File: log.txt:2-2 ---\ntwo\n--- End of log.txt:2-2 ---',
    );
    expect(text).toContain('named.py');
    for (const absent of [
      'ONLY_NAMED',
      'other.py',
      'IN_THE_ENVIRONMENT',
      cwd,
      '"tools"',
    ])
      expect(body).not.toContain(absent);

    const { session_id, metadata } = JSON.parse(stdout);
    expect(metadata).toMatchObject({
      provider: 'compatible',
      confidence: 'very_high',
      next_step_required: false,
      analysed: true,
      files_checked: ['my docs/café.py', 'log.txt:2-2'],
      warnings: expect.arrayContaining([
        'Skipped logo.png: it is binary.',
        'Skipped gone.py: no such file or directory.',
      ]),
    });
    expect(readFileSync(join(cwd, 'out.json'), 'utf8')).toBe(stdout);
    expect(stderr).toMatch(
      new RegExp(
        `^Starting thinkdeep workflow\\.{3}\n.*${session_id}[^]*1 request[^]*✓ thinkdeep workflow complete\n$`,
      ),
    );
  });

  it('masks a secret that a range of lines begins inside', async () => {
    const body = 'MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7';
    const key = [
      '-----BEGIN PRIVATE KEY-----',
      body,
      '-----END PRIVATE KEY-----',
    ];
    const cwd = makeWorkspace({
      'config.yml': [...key, 'port: 80'].join('\n'),
    });
    const { stderr } = await inquest(
      [...FLAGS, '--model', model, '--files-checked', 'config.yml:2-4'],
      { cwd },
    );
    expect(stderr).toContain('Masked');
    expect(prompts[0].text).toContain('port: 80');
    expect(prompts[0].text).not.toContain(body);
  });

  it.each([
    [['--confidence', 'sure'], '--confidence must be one of'],
    [['--relevant-files', 'gone.py'], '--relevant-files names gone.py'],
    [['--refute', 'H1'], '--refute names H1'],
    [['--output', 'no/such/out.json'], '--output cannot be written'],
    [['-e', 'nonesuch'], 'Unknown model "nonesuch"'],
  ])(
    'refuses %j before anything is recorded or spent',
    async (flags, message) => {
      const before = await api.list();
      const { code, stdout, stderr } = await inquest([
        ...FLAGS,
        '--model',
        model,
        ...flags,
      ]);
      expect(code).toBe(2);
      expect(stderr).toContain(message);
      expect(JSON.parse(stdout)).toEqual({
        error: expect.stringContaining(message),
        session_id: null,
      });
      expect(await api.list()).toEqual(before);
      expect(prompts).toEqual([]);
    },
  );

  it('keeps a step whose provider failed, and retries it when it is sent again', async () => {
    intercept = () => ({ status: 401 });
    const failed = await inquest([...FLAGS, '--model', model]);
    expect(failed.code).toBe(1);
    const { session_id } = JSON.parse(failed.stdout);
    expect((await api.get(session_id)).steps).toMatchObject([
      { findings: 'It waits.', status: 'failed' },
    ]);

    intercept = undefined;
    expect(
      (await inquest([...FLAGS, '-c', session_id.slice(0, 18)])).code,
    ).toBe(0);
    expect((await api.get(session_id)).steps).toMatchObject([
      { status: 'analysed', model },
    ]);
    expect(prompts).toHaveLength(2);
  });

  it('falls back on offline, says so, and honours an idempotency key', async () => {
    const args = [
      'thinkdeep',
      '--input',
      '-',
      '--idempotency-key',
      'k1',
      '--no-mask',
    ];
    const stdin = JSON.stringify({
      step: 'Why?',
      findings: 'Odd.',
      step_number: '1',
      next_step_required: 'false',
    });
    const first = await inquest(args, { stdin });
    expect(first.stderr).toContain('offline');
    expect(JSON.parse(first.stdout)).toMatchObject({
      result: expect.stringMatching(
        /no model analysed it[^]*No hypothesis is held/,
      ),
      metadata: { analysed: false, usage: { tokens: 0 } },
    });
    expect((await inquest(args, { stdin })).stdout).toBe(first.stdout);
  });

  it('lists, shows, follows and forks an investigation', async () => {
    const { session_id: id } = await api.step({
      ...STEP,
      hypothesis: 'DNS',
      confidence: 'medium',
    });
    const { version } = await api.get(id);
    await api.step({
      step: 'Pin it',
      findings: 'Still slow.\u001b[2J',
      refute: ['H1'],
      continuation_id: id,
    });

    const [list, now, then, markdown, events, fork] = await Promise.all(
      [
        ['list'],
        ['show', id],
        ['show', id, '--at', `${version}`, '--json'],
        ['show', id, '--format', 'markdown'],
        ['events', id, '--follow'],
        ['fork', id, '--at-step', '1'],
      ].map(async (args) => (await inquest(args)).stdout),
    );
    expect(list).toMatch(new RegExp(`${id} .*concluded .*Why is it slow`));
    expect(now).toMatch(
      /2\. Pin it[^]*H1 +✗ refuted +DNS\n +for: step 1; against: step 2[^]*step 1 +H1 +██░░░░ +medium/,
    );
    expect(now + markdown + events).not.toContain('\u001b');
    expect(JSON.parse(then).hypotheses).toMatchObject([{ status: 'active' }]);
    expect(markdown).toContain('| H1 | DNS | refuted |');
    expect(events.match(/AnalysisFinished/g)).toHaveLength(2);
    expect(await api.get(fork.trim())).toMatchObject({
      forked_from: { id },
      steps: [{ status: 'analysed' }],
    });
    expect((await api.get(id)).steps).toHaveLength(2);
  });
});

describe('REST', () => {
  it('answers with the result, or with 202 and where to wait for it', async () => {
    const held = gate();
    intercept = () => held.opened;
    const accepted = await request('/v1/investigations', STEP, {
      prefer: 'respond-async',
    });
    expect(accepted.status).toBe(202);
    expect((await request(accepted.location)).status).toBe(202);

    const joined = request(
      `/v1/investigations/${accepted.body.session_id}/steps`,
      STEP,
    );
    held.open();
    expect(await request(`${accepted.location}&wait=30`)).toEqual(await joined);
    expect((await joined).status).toBe(200);
    expect(prompts).toHaveLength(1);
  });

  it('keeps both of two steps sent at once, and nothing of another investigation', async () => {
    const { session_id: continuation_id } = await api.step(STEP);
    await api.step({ ...STEP, findings: 'ELSEWHERE' });
    const both = await Promise.all(
      ['A', 'B'].map((findings) =>
        api.step({ ...STEP, findings, continuation_id }),
      ),
    );
    expect(both.map(({ metadata }) => metadata.step_number).sort()).toEqual([
      2, 3,
    ]);
    expect(
      prompts.filter(({ text }) => text.includes('ELSEWHERE')),
    ).toHaveLength(1);
  });

  it('returns the first result for a key, whatever has happened since', async () => {
    const { session_id: continuation_id } = await api.step(STEP);
    const second = () =>
      api.step(
        { ...STEP, findings: 'B', continuation_id },
        { idempotency_key: 'k2' },
      );
    const result = await second();
    await api.step({
      ...STEP,
      findings: 'C',
      hypothesis: 'DNS',
      continuation_id,
    });
    expect(await second()).toEqual(result);
    expect(prompts).toHaveLength(3);
  });

  it.each([
    ['/v1/investigations/thinkdeep-x/steps', STEP, 404, 'not_found'],
    ['/v1/investigations', { ...STEP, model: null }, 422, 'model_required'],
    [
      '/v1/investigations',
      { ...STEP, files_checked: ['a.py'] },
      422,
      'invalid_input',
    ],
  ])('refuses %s %j', async (path, body, status, code) => {
    expect(await request(path, body)).toMatchObject({ status, body: { code } });
  });

  it('stores NUL bytes and lone surrogates', async () => {
    const findings = 'a\u0000b\ud800c';
    const { session_id } = await api.step({
      ...STEP,
      step: findings,
      findings,
      hypothesis: findings,
    });
    expect((await api.get(session_id)).steps[0].findings).toBe(findings);
  });

  it("reads paths in a workspace, under an agent's rules", async () => {
    const path = makeWorkspace({ 'a.py': 'one\ntwo\n', '.env': 'A=1' });
    const { id: workspace_id } = await stack.client.workspaces.register({
      path,
    });
    const { metadata } = await api.step({
      ...STEP,
      workspace_id,
      files_checked: ['a.py:2-2', '.env', '../x'],
    });
    expect(prompts[0].text).toContain('--- File: a.py:2-2 ---\ntwo\n');
    expect(metadata.files_checked).toEqual(['a.py:2-2']);
    await expect(
      api.step({ ...STEP, workspace_id, relevant_files: ['b.py'] }),
    ).rejects.toThrow('b.py, which does not exist');
  });

  it('stops at the token limit without cutting the prompt, and goes on once it is raised', async () => {
    const step = {
      ...STEP,
      files_checked: [{ path: 'a', content: 'x '.repeat(15_000) }],
    };
    const { status, body } = await request('/v1/investigations', {
      ...step,
      max_tokens: 8000,
    });
    expect([status, body.code, prompts.length]).toEqual([
      409,
      'budget_spent',
      0,
    ]);
    await api.step({
      ...step,
      continuation_id: body.session_id,
      max_tokens: 50_000,
    });
    expect(await api.get(body.session_id)).toMatchObject({
      steps: [{}],
      usage: { requests: 1, max_tokens: 50_000 },
    });
  });

  it('takes 8 MiB of files on the step routes, and on no other', async () => {
    const files = (count) =>
      Array.from({ length: count }, (_, n) => ({
        path: `f${n}`,
        content: `${n}${' '.repeat(2 ** 20 - 1)}`,
      }));
    const step = { ...STEP, model: 'vast:leaf' };
    expect(
      (await api.step({ ...step, files_checked: files(8) })).metadata
        .files_checked,
    ).toHaveLength(8);
    await expect(
      api.step({ ...step, files_checked: files(9) }),
    ).rejects.toThrow('over 8 MiB in all');
    expect(
      (await request('/v1/investigations/x/fork', { files: files(3) })).status,
    ).toBe(413);
  });

  it('stores a 900 KB file once, and 80 steps of 5 KB in linear space', async () => {
    const { host, username: user, password: pass } = new URL(stack.nats_url);
    const nats = await connect({ servers: host, user, pass });
    const bus_bytes = [];
    nats.subscribe('>', {
      callback: (_, message) => bus_bytes.push(message?.data.length ?? 0),
    });
    const step = { ...STEP, model: 'vast:leaf' };
    const files_checked = [
      { path: 'big.log', content: 'a line of a log\n'.repeat(56_250) },
    ];
    const { session_id: continuation_id } = await api.step({
      ...step,
      files_checked,
    });
    const database = await Database.open(stack.database_url, 'test');
    const sizes = [await storedBytes(database, continuation_id)];
    for (let n = 1; n <= 80; n++) {
      await api.step({
        ...step,
        continuation_id,
        findings: `${n} `.padEnd(5000, 'found '),
      });
      if (n % 40 === 0)
        sizes.push(await storedBytes(database, continuation_id));
    }
    await database.close();
    await nats.close();
    expect(bus_bytes.length).toBeGreaterThan(80);
    expect(Math.max(...bus_bytes)).toBeLessThanOrEqual(256 * 1024);
    expect(prompts[0].text).toContain(files_checked[0].content);
    expect(sizes[0]).toBeLessThan(1_000_000);
    expect(sizes[2] - sizes[1]).toBeLessThan(1.25 * (sizes[1] - sizes[0]));
  });

  it('fails a step whose executor died, and pays again only when it is sent again', async () => {
    intercept = () => gate().opened;
    const receipt = await api.send(STEP);
    await eventually(() => expect(prompts).toHaveLength(1));
    await stack.process('executor').kill();
    await stack.process('executor').start();
    intercept = undefined;

    await expect(api.wait(receipt)).rejects.toThrow('The executor stopped');
    expect(prompts).toHaveLength(1);
    const { metadata } = await api.step({
      ...STEP,
      continuation_id: receipt.session_id,
    });
    expect(metadata).toMatchObject({ step_number: 1, usage: { requests: 2 } });
  });
});
