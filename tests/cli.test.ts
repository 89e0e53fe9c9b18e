import {
  makeWorkspace,
  runCli,
  startScriptedModel,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

const FILES = {
  'src/checkout.py':
    'TIMEOUT_SECONDS = 5\n\ndef checkout(cart):\n    return charge(cart, timeout=TIMEOUT_SECONDS)\n',
  'src/charge.py':
    'def charge(cart, timeout):\n    """A checkout waits here for the bank."""\n    return bank.post(cart, timeout)\n',
};
const PROBLEM = 'Why does checkout hit its timeout?';
const ESCAPE = '\x1b';
const AS_TERMINAL = '--import=data:text/javascript,process.stdout.isTTY=true';

let model, stack, workspace;

beforeAll(async () => {
  model = await startScriptedModel();
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: model.url } });
  workspace = makeWorkspace(FILES);
});
afterAll(() => Promise.all([stack?.stop(), model?.stop()]));

const inquest = (args, { env = {}, ...options } = {}) =>
  runCli(args, {
    cwd: workspace,
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key, ...env },
    ...options,
  });

async function json(args, options = {}) {
  const { stdout, stderr, code } = await inquest([...args, '--json'], options);
  if (code !== 0) throw new Error(`Exit ${code}: ${stderr}`);
  return JSON.parse(stdout);
}

const runIdIn = (text) => /run-[\w-]+/.exec(text)[0];

describe('plan', () => {
  it('prints the report on stdout and progress on stderr, then acknowledges', async () => {
    const result = await inquest([
      'plan',
      PROBLEM,
      '--model',
      'compatible:tree',
    ]);
    expect(result.code).toBe(0);
    expect(result.stdout).toMatch(/src\/\w+\.py:\d/);
    expect(result.stdout).toMatch(/· 13 jobs · \d+ requests · [\d,]+ tokens/);
    expect(result.stdout).not.toMatch(/```|\*\*/);
    expect(result.stderr.match(/accepted/g)).toHaveLength(4);
    expect(result.stdout + result.stderr).not.toContain(ESCAPE);

    const report = await stack.client.runs.report(runIdIn(result.stdout));
    expect(report.delivery).toBe('acknowledged');
  });

  it('passes its flags on, as people type them', async () => {
    const run = await json([
      ...`plan ${PROBLEM} --model offline --session mine`.split(' '),
      ...['--critic-model', 'compatible:leaf', '--budget', 'Large'],
      ...['--max-tokens', '90k', '--max-output-tokens', '2,000'],
      ...['--max-seconds', '2m'],
    ]);
    expect(run).toMatchObject({
      problem: PROBLEM,
      session_id: 'mine',
      models: { solver: 'offline', critic: 'compatible:leaf' },
    });
    expect(run.budget.limits).toMatchObject({
      max_tokens: 90_000,
      max_output_tokens: 2000,
      max_seconds: 120,
      max_requests: 160,
    });
  });

  it('reads the same problem from a Windows file under ~ as from a pipe', async () => {
    const text = '\ufeffWhy, café?\r\n\r\n    checkout()\r\n';
    const env = { HOME: makeWorkspace({ 'problem.md': text }) };
    const runs = await Promise.all([
      json(['plan', '--file=~/problem.md'], { env }),
      json(['plan'], { stdin: text }),
    ]);
    for (const run of runs) {
      expect(run.problem).toBe('Why, café?\n\n    checkout()');
    }
  });

  it('names offline itself, says so, and offers the models that are ready', async () => {
    const { stdout, stderr, code } = await inquest(['plan', PROBLEM]);
    expect(code).toBe(0);
    expect(stderr).toContain('No model is named');
    expect(stdout.trimEnd().split('\n').at(-1)).toMatch(
      /inquest plan --model compatible:\S+ 'Why does checkout hit its timeout\?'$/,
    );
    expect(await stack.client.runs.get(runIdIn(stdout))).toMatchObject({
      phase: 'partial',
      report: { analysed: false },
    });
  });

  it("prefers the caller's INQUEST_MODEL to offline", async () => {
    const env = { INQUEST_MODEL: 'compatible:leaf' };
    const run = await json(['plan', PROBLEM, '--strict'], { env });
    expect(run.phase).toBe('answered');
  });

  it('exits 3 under --strict when the report is partial', async () => {
    const args = ['plan', PROBLEM, '--strict', '--format', 'markdown'];
    const { stdout, code } = await inquest([...args, '--session', 'strict']);
    const { items } = await stack.client.sessions.reports('strict');
    expect(code).toBe(3);
    expect(stdout).toBe(`${items[0].display_text.trimEnd()}\n`);
  });

  it('colours a terminal, unless NO_COLOR is set', async () => {
    const env = { NODE_OPTIONS: AS_TERMINAL };
    const coloured = await inquest(['plan', PROBLEM], { env });
    const plain = await inquest(['plan', PROBLEM], {
      env: { ...env, NO_COLOR: '1' },
    });
    expect(coloured.stdout).toContain(ESCAPE);
    expect(plain.stdout).not.toContain(ESCAPE);
  });

  it('shows escapes in a problem or a file as nothing, and markup as text', async () => {
    const hostile = `checkout ${ESCAPE}[2J${ESCAPE}]0;x\x07\x9b1m <script> ![a](http://a.test/b)`;
    const cwd = makeWorkspace({ 'notes.txt': `${hostile}\n` });
    const planned = await inquest(['plan', hostile], { cwd });
    const id = runIdIn(planned.stdout);
    const others = await Promise.all(
      [
        ['list'],
        ['show', id],
        ['show', id, '--format', 'markdown'],
        ['show', id, '--json'],
        ['events', id],
        ['search', 'checkout'],
      ].map((args) => inquest(args, { cwd })),
    );
    for (const { stdout, stderr, code } of [planned, ...others]) {
      expect(code).toBe(0);
      expect(stdout + stderr).not.toMatch(/[^\P{Cc}\t\n]/u);
    }
    expect(planned.stdout).toContain('<script> ![a](http://a.test/b)');
  });
});

describe('bad input', () => {
  const latin1 = Buffer.from('café', 'latin1');

  it.each(
    [
      ['no problem', [], 'problem is empty'],
      ['a blank problem', ['  '], 'problem is empty'],
      ['a missing workspace', ['x', '--workspace', 'nowhere'], 'nowhere'],
      [
        'a path outside the roots',
        ['x', '-w', '/usr'],
        'INQUEST_WORKSPACE_ROOTS',
      ],
      ['an unknown model', ['x', '--model', 'llama3:8b'], 'ollama:llama3:8b'],
      [
        'a limit out of range',
        ['x', '--max-agents', '9'],
        /--max-agents.*1 to 8/,
      ],
      ['a problem over its limit', [], '256 KiB', 'x'.repeat(256 * 1024 + 1)],
      ['a problem far over its limit', [], '256 KiB', 'x'.repeat(5_000_000)],
      ['a missing file', ['--file', 'gone.md'], /gone\.md: no such file/],
      ['another encoding', [], 'not UTF-8', latin1],
      ['two problems', ['x', '--file', 'y'], 'not both'],
      [
        'a role left with no model',
        ['x', '--solver-model', 'offline'],
        '--model',
      ],
      [
        'a new model for an old run',
        ['--status', '-m', 'offline'],
        'cannot be used',
      ],
      ['a run and nothing to do', ['--run', 'run-1'], '--status'],
    ].map(([name, args, cause, stdin]) => ({ name, args, cause, stdin })),
  )(
    'names the cause of $name, and starts no run',
    async ({ args, cause, stdin }) => {
      const before = await stack.client.runs.list();
      const result = await inquest(['plan', ...args], { stdin });
      expect(result).toMatchObject({ code: 2, stdout: '' });
      expect(result.stderr).toMatch(cause);
      expect((await stack.client.runs.list()).items).toHaveLength(
        before.items.length,
      );
    },
  );

  it.each([
    [{ INQUEST_API_KEY: 'wrong' }, 1, /key/i],
    [{ INQUEST_API_KEY: '' }, 2, 'INQUEST_API_KEY'],
    [{ INQUEST_URL: 'localhost:80' }, 2, 'INQUEST_URL'],
  ])('names the fault in %j', async (env, code, cause) => {
    const result = await inquest(['list'], { env });
    expect(result.code).toBe(code);
    expect(result.stderr).toMatch(cause);
  });
});

describe('looking back', () => {
  let run, cwd;
  beforeAll(async () => {
    cwd = makeWorkspace(FILES);
    run = await json(['plan', PROBLEM, '-m', 'compatible:tree'], { cwd });
  });

  it('lists the newest run first', async () => {
    const { items } = await json(['list', '--limit', '1']);
    expect(items).toMatchObject([{ id: run.id, phase: 'answered' }]);
    const [, first] = (await inquest(['list'])).stdout.split('\n');
    expect(first).toMatch(new RegExp(`^${run.id} +✓ answered .*${PROBLEM}`));
  });

  it('shows the graph as it is, and as it was', async () => {
    const now = await inquest(['show', run.id]);
    expect(now.stdout.match(/[├└]─ N\d ✓ accepted/g)).toHaveLength(3);

    const then = await inquest(['show', run.id, '--at', '1']);
    expect(then.stdout).toContain('N1 ● planning');
    expect(then.stdout).not.toContain('N2');
  });

  it('takes the start of an id, if only one has it', async () => {
    expect((await json(['show', run.id.slice(4, -2)])).id).toBe(run.id);
    expect(await inquest(['show', 'run-'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('ids start with'),
    });
    expect(await inquest(['show', 'run-zz'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('"run-zz"'),
    });
  });

  it('finds nothing where a folder is typed for an id', async () => {
    expect(await inquest(['verify', '.'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Nothing was found with the id "."'),
    });
  });

  it('prints every event, paged or followed', async () => {
    const { items } = await json(['events', run.id]);
    const followed = await inquest(['events', run.id, '--follow', '--json']);
    const lines = (await inquest(['events', run.id])).stdout
      .trimEnd()
      .split('\n');
    expect(items).toHaveLength(run.version);
    expect(
      followed.stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).toEqual(items);
    expect(lines).toHaveLength(run.version);
    expect(lines.at(-1)).toContain('RunFinished');
  });

  it('verifies citations, and exits 3 once their text is gone', async () => {
    expect(await json(['verify', run.id])).toMatchObject({ stale: 0 });
    for (const path of Object.keys(FILES)) writeFileSync(join(cwd, path), '');
    const { stdout, code } = await inquest(['verify', run.id]);
    expect(code).toBe(3);
    expect(stdout).toMatch(/C1 +✗ stale +src\/\w+\.py:\d/);
  });
});

describe('search and models', () => {
  it('ranks passages, with their line numbers', async () => {
    const { results } = await json(['search', 'bank', 'post', '--limit', '1']);
    expect(results).toMatchObject([{ path: 'src/charge.py', start_line: 1 }]);
    const { stdout } = await inquest(['search', 'bank']);
    expect(stdout).toContain('3 │     return bank.post(cart, timeout)');
  });

  it('offers a command only for what is ready', async () => {
    const { stdout } = await inquest(['models']);
    expect(stdout.match(/inquest plan --model \w+/g)).toEqual([
      'inquest plan --model compatible',
    ]);
    expect(stdout).toContain('OPENAI_API_KEY');
  });
});

it('has help with an example, and --json, for every command', async () => {
  const { stdout } = await inquest(['--help']);
  const names = [...stdout.matchAll(/^ {2}(?!help)([a-z]+) {2}/gm)];
  expect(names.length).toBeGreaterThan(10);
  for (const [, name] of names) {
    const help = await inquest([name, '--help']);
    expect(help.code).toBe(0);
    expect(help.stdout).toMatch(
      new RegExp(`--json.*Example.*inquest ${name}`, 's'),
    );
  }
});
