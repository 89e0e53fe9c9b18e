import {
  eventually,
  makeWorkspace,
  startCli,
  startScriptedModel,
  startStack,
} from '@inquest/testing';
import {
  afterAll,
  afterEach,
  beforeAll,
  beforeEach,
  describe,
  expect,
  it,
} from '@jest/globals';
import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';

const PLAN = ['plan', 'Why does checkout fail?', '--model', 'compatible:leaf'];
const AS_TERMINAL =
  '--import=data:text/javascript,process.stdin.isTTY=process.stderr.isTTY=true';

let model, gate, stack, cwd, opened, open, key_refused;

/** Stands before the scripted model, so that a test decides when it answers, and whether. */
async function startGate() {
  const server = createServer(async (request, response) => {
    const { method, headers, url } = request;
    if (method === 'POST') await opened;
    if (method === 'POST' && key_refused) {
      response.writeHead(401, { 'content-type': 'application/json' });
      return response.end('{"error":{"message":"Incorrect API key"}}');
    }
    const onward = forward(
      new URL(url, model.url),
      { method, headers },
      (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward).on('error', () => response.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

beforeAll(async () => {
  [model, gate] = await Promise.all([startScriptedModel(), startGate()]);
  const url = `http://127.0.0.1:${gate.address().port}/v1`;
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: url } });
});
beforeEach(() => {
  cwd = makeWorkspace({ 'shop.py': 'def checkout():\n    raise Timeout()\n' });
  opened = new Promise((resolve) => (open = resolve));
  key_refused = false;
});
afterEach(() => open());
afterAll(async () => {
  await Promise.all([stack?.stop(), model?.stop()]);
  gate.closeAllConnections();
  gate.close();
});

function start(args, { env = {}, ...options } = {}) {
  const cli = startCli(args, {
    cwd,
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key, ...env },
    ...options,
  });
  let stderr = '';
  cli.child.stderr.on('data', (text) => (stderr += text));
  const says = (text) => eventually(() => expect(stderr).toContain(text));
  return { ...cli, says };
}
const inquest = (args, options = {}) => start(args, options).done;
const detach = async (...args) =>
  (await inquest([...PLAN, '--detach', ...args])).stdout.trim();
const phaseOf = async (id) => (await stack.client.runs.get(id)).phase;

describe('leaving a run and returning', () => {
  it('detaches at Ctrl-C, and the command that it prints returns to the run', async () => {
    const first = start(PLAN);
    await first.says('planning');
    first.child.kill('SIGINT');
    const { code, stdout, stderr } = await first.done;
    expect({ code, stdout }).toEqual({ code: 130, stdout: '' });
    expect(stderr).toContain('inquest plan --cancel --run run-');

    const second = start(/Return: inquest (.*)/.exec(stderr)[1].split(' '));
    await second.says('planning');
    open();
    expect(await second.done).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('shop.py:'),
    });
  });

  it('leaves the report of a detached run pending until --status prints it', async () => {
    const id = await detach();
    expect((await inquest(['plan', '--status'])).stdout).toContain('running');
    open();
    expect((await stack.client.runs.wait(id)).report.delivery).toBe('pending');

    expect((await inquest(['plan', '--status'])).stdout).toContain('shop.py:');
    expect((await stack.client.runs.report(id)).delivery).toBe('acknowledged');
  });

  it('does not acknowledge a report that nobody could read', async () => {
    const id = await detach();
    const cli = start(['plan', '--resume']);
    cli.child.stdout.destroy();
    open();
    expect((await cli.done).stderr).not.toContain('EPIPE');
    expect((await stack.client.runs.wait(id)).report.delivery).toBe('pending');
  });
});

describe('choosing the run', () => {
  it('lists several unfinished runs instead of cancelling one', async () => {
    const ids = [await detach('--session', 'a'), await detach()];
    const { code, stdout } = await inquest(['plan', '--cancel']);
    expect(code).toBe(2);
    for (const id of ids) expect(stdout).toContain(id);

    const cancelled = await inquest([
      'plan',
      '--cancel',
      '--session',
      'a',
      '--json',
    ]);
    expect(cancelled.code).toBe(3);
    expect(JSON.parse(cancelled.stdout).report.phase).toBe('cancelled');
    expect(await Promise.all(ids.map(phaseOf))).toEqual([
      'cancelled',
      'running',
    ]);
  });

  it("never picks another workspace's run", async () => {
    await detach();
    expect(
      await inquest(['plan', '--cancel', '-w', makeWorkspace()]),
    ).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no run in this workspace'),
    });
  });
});

describe('a pause', () => {
  it('is asked for and lifted', async () => {
    const id = await detach();
    expect((await inquest(['plan', '--pause'])).code).toBe(3);
    expect(await phaseOf(id)).toBe('paused');
    open();
    expect((await inquest(['plan', '--resume', id])).code).toBe(0);
    expect(await phaseOf(id)).toBe('answered');
  });

  it('exits 3 with a command for each choice, when there is no terminal', async () => {
    key_refused = true;
    open();
    const { code, stdout, stderr } = await inquest(PLAN);
    expect({ code, stdout }).toEqual({ code: 3, stdout: '' });

    const wrong = await inquest(['plan', '--resume', '--choice', 'maybe']);
    expect(wrong).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('finish'),
    });

    const finish = /inquest (plan .*--choice finish.*)/.exec(stderr)[1];
    const finished = await inquest([...finish.split(' '), '--json']);
    expect(JSON.parse(finished.stdout).phase).toBe('partial');
  });

  it('asks on a terminal, again after an answer that is no choice', async () => {
    key_refused = true;
    open();
    const { code, stdout, stderr } = await inquest([...PLAN, '--json'], {
      env: { NODE_OPTIONS: AS_TERMINAL },
      stdin: 'what?\n Finish\n',
    });
    expect(stderr.match(/Choose a number/g)).toHaveLength(2);
    expect([code, JSON.parse(stdout).phase]).toEqual([0, 'partial']);
  });
});
