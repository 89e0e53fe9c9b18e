import { SERVICES } from '@inquest/contracts';
import { identify } from '@inquest/local-stack';
import {
  CHECKOUT,
  eventually,
  makeFolder,
  makeHome,
  makeWorkspace,
  runCli,
  serveModel,
} from '@inquest/testing';
import {
  afterAll,
  afterEach,
  beforeAll,
  describe,
  expect,
  it,
} from '@jest/globals';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from './support/scripted-stack';

/** One for the file, since making a database's files takes longer than most of these tests. */
const INQUEST_HOME = await makeHome();

async function inquest(args, options) {
  const { stdout, stderr, code } = await runCli([...args, '--json'], options);
  if (code !== 0) throw new Error(`Exit ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

const names = (stack) => stack.processes.map(({ name }) => name);
const pidOf = (stack, name) =>
  stack.processes.find((each) => each.name === name).pid;
const survivors = (stack) => stack.processes.filter(({ pid }) => identify(pid));

async function kill(...pids) {
  for (const pid of pids) process.kill(pid, 'SIGKILL');
  await eventually(() =>
    expect(pids.filter((pid) => identify(pid))).toEqual([]),
  );
}

/** A copy of the program that differs in its build id. */
function anotherBuild() {
  const root = makeFolder('build');
  const dist = join(root, 'dist');
  const { files } = JSON.parse(
    fs.readFileSync(join(CHECKOUT, 'dist/build.json'), 'utf8'),
  );
  for (const name of files)
    fs.cpSync(join(CHECKOUT, 'dist', name), join(dist, name));
  fs.cpSync(join(CHECKOUT, 'package.json'), join(root, 'package.json'));
  fs.symlinkSync(join(CHECKOUT, 'node_modules'), join(root, 'node_modules'));
  fs.writeFileSync(join(dist, 'build.json'), '{"id":"another"}');
  return { dist, script: join(dist, 'inquest.js') };
}

describe('the local stack', () => {
  const env = { INQUEST_HOME };
  let first, run_id;
  const up = (...flags) => inquest(['up', ...flags], { env });
  const down = () => inquest(['down'], { env });
  const expectRunKept = () =>
    eventually(async () => {
      const { items } = await inquest(['list'], { env });
      expect(items.map(({ id }) => id)).toEqual([run_id]);
    });

  beforeAll(async () => {
    first = await Promise.all([up(), up(), up()]);
    const cwd = makeWorkspace({ 'retry.py': 'def retry():\n    return 3\n' });
    run_id = (await inquest(['plan', 'How does retry work?'], { env, cwd })).id;
  });
  afterAll(down);

  it('is shared by commands that start at once, and by later ones', async () => {
    expect(names(first[0])).toEqual(['supervisor', 'postgres', 'nats', 'host']);
    expect(first[0].url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(first).toEqual(Array(3).fill(await up()));
  });

  it('keeps its secrets and logs from other users', () => {
    for (const path of [
      'access.json',
      'state.json',
      'nats/nats.conf',
      'logs/host.log',
    ]) {
      expect(fs.statSync(join(env.INQUEST_HOME, path)).mode & 0o777).toBe(
        0o600,
      );
    }
  });

  it('does not restart for a model setting', async () => {
    const before = await up();
    const OLLAMA_HOST = 'http://127.0.0.1:1';
    expect(await inquest(['up'], { env: { ...env, OLLAMA_HOST } })).toEqual(
      before,
    );
  });

  it.each(['host', 'nats', 'postgres'])(
    'restarts %s when it dies',
    async (name) => {
      const before = await up();
      await kill(pidOf(before, name));
      const after = await up();
      const changed = names(after).filter(
        (each) => pidOf(after, each) !== pidOf(before, each),
      );
      expect(changed).toEqual([name]);
      await expectRunKept();
    },
  );

  it('comes back with its data and address after kill -9 of everything', async () => {
    const before = await up();
    await kill(...before.processes.map(({ pid }) => pid));
    await expectRunKept();
    expect(await up()).toMatchObject({
      url: before.url,
      api_key: before.api_key,
    });
  });

  it.each(['up', 'down'])(
    'lets `%s` end what a killed supervisor left',
    async (command) => {
      const before = await up();
      await kill(pidOf(before, 'supervisor'));
      expect(survivors(before)).toHaveLength(3);
      await inquest([command], { env });
      expect(survivors(before)).toEqual([]);
    },
  );

  it('stops, and moves to another port if its own is then taken', async () => {
    const before = await up();
    expect(await down()).toEqual({ stopped: true });
    expect(survivors(before)).toEqual([]);
    expect(await down()).toEqual({ stopped: false });

    const squatter = createServer().listen(
      +new URL(before.url).port,
      '127.0.0.1',
    );
    await once(squatter, 'listening');
    const after = await up().finally(() => squatter.close());
    expect(after.url).not.toBe(before.url);
    await expectRunKept();
  });

  it('is replaced by a new build', async () => {
    const before = await up();
    const after = await inquest(['up'], { env, script: anotherBuild().script });
    expect(survivors(before)).toEqual([]);
    expect(after.url).toBe(before.url);
  });

  it('gives each service a process with --split, and stays so', async () => {
    const split = await up('--split');
    expect(names(split).slice(3)).toEqual(SERVICES);
    await expectRunKept();
    expect(await up()).toEqual(split);
  });

  it('quotes the log of a service that cannot start, and leaves nothing running', async () => {
    await down();
    const { dist, script } = anotherBuild();
    fs.writeFileSync(join(dist, 'host.js'), 'console.error("A bad setting.")');
    const { stderr, code } = await runCli(['up'], { env, script });
    expect(code).toBe(1);
    expect(stderr).toMatch(/host did not start.*A bad setting/s);
    expect(fs.readdirSync(join(env.INQUEST_HOME, 'processes'))).toEqual([]);
  });

  it('names a setting that it cannot use', async () => {
    await down();
    await expect(
      inquest(['up'], { env: { ...env, INQUEST_IDLE_SECONDS: 'soon' } }),
    ).rejects.toThrow('INQUEST_IDLE_SECONDS');
    const file = join(makeWorkspace({ file: '' }), 'file');
    await expect(
      inquest(['up'], { env: { INQUEST_HOME: file } }),
    ).rejects.toThrow('INQUEST_HOME');
  });
});

it('`doctor` starts and writes nothing', async () => {
  const INQUEST_HOME = await makeHome();
  expect(await inquest(['doctor'], { env: { INQUEST_HOME } })).toMatchObject({
    ok: true,
  });
  expect(fs.readdirSync(INQUEST_HOME)).toEqual([]);
});

describe('the local stack with a run in flight', () => {
  let model, reply, is_asked;
  beforeAll(async () => {
    model = await serveModel({
      intercept() {
        is_asked = true;
        return reply.opened;
      },
    });
  });
  afterEach(() => inquest(['down'], { env: { INQUEST_HOME } }));
  afterAll(() => model.stop());

  /** Returns once the run's first request is with the model, which holds it until `reply` opens. */
  async function startRun(settings = {}) {
    [reply, is_asked] = [gate(), false];
    const env = { INQUEST_HOME, INQUEST_COMPATIBLE_URL: model.url };
    const cwd = makeWorkspace({ 'retry.py': 'def retry():\n    return 3\n' });
    const { id } = await inquest(
      ['plan', 'How does retry work?', '-m', 'compatible:leaf', '--detach'],
      { env: { ...env, ...settings }, cwd },
    );
    await eventually(() => expect(is_asked).toBe(true));
    const stack = await inquest(['up'], { env: { ...env, ...settings } });
    return { env, stack, id };
  }

  /** A supervisor withdraws this file as soon as it begins to stop. */
  const isServing = () => fs.existsSync(join(INQUEST_HOME, 'state.json'));

  it('stops for idleness only after the run has ended', async () => {
    const { env, stack, id } = await startRun({ INQUEST_IDLE_SECONDS: '2' });
    // The limit, and two of the supervisor's looks.
    await sleep(4000);
    expect(isServing()).toBe(true);
    reply.open();
    await eventually(() => expect(survivors(stack)).toEqual([]));
    expect((await inquest(['show', id], { env })).phase).toBe('answered');
  });

  it('drains for a new build, which finishes the run without repeating a request', async () => {
    const { env, stack, id } = await startRun();
    const { script } = anotherBuild();
    const resumed = inquest(['plan', '--resume', id], { env, script });
    await eventually(() => expect(isServing()).toBe(false));
    reply.open();
    expect(await resumed).toMatchObject({
      phase: 'answered',
      budget: { requests: 4, tokens: { estimated: 0 } },
    });
    expect(survivors(stack)).toEqual([]);
  });
});
