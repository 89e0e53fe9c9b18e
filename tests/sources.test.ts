import { Database, EventStore } from '@inquest/event-store';
import {
  makeWorkspace,
  RARE_ERROR,
  readFile,
  Repository,
  runCli,
  serveModel,
  startStack,
  useTools,
  writeLog,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';

const PROBLEM = 'Why did checkout errors jump at 14:00?';
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const pool = (size) =>
  `POOL_SIZE = ${size}\n\ndef connection():\n    if not pool.free:\n        raise PoolExhausted("no connection left")\n`;
const BOMB = Buffer.concat(
  Array(257).fill(gzipSync(`${'x'.repeat(1023)}\n`.repeat(1024))),
);

let model, stack, database, shop, culprit, intercept;
const prompts = [];

beforeAll(async () => {
  model = await serveModel({
    intercept(prompt, body) {
      prompts.push(body);
      return intercept?.(prompt);
    },
  });
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: model.url } });
  database = await Database.open(stack.database_url, 'test');
  shop = new Repository();
  shop.commit('Open the shop', {
    '.gitignore': 'logs/\n*.local\n',
    'src/pool.py': pool(50),
    '.env': 'MODE=first-private-value\n',
    'notes.local': 'first-private-value\n',
    'gone/old.local': 'deleted-private-value\n',
  });
  shop.git('tag', 'v2.3.0');
  shop.git('rm', 'gone/old.local');
  culprit = shop.commit('Shrink the connection pool', {
    'src/pool.py': pool(2),
    '.env': 'MODE=second-private-value\n',
    'notes.local': 'second-private-value\n',
  });
  shop.commit('Reword the banner', { 'src/banner.py': 'TEXT = "Welcome"\n' });
  shop.write({ 'logs/.keep': '' });
});
afterAll(() => Promise.all([database?.close(), stack?.stop(), model?.stop()]));

const inquest = (args, options = {}) =>
  runCli(args, {
    cwd: shop.path,
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key },
    ...options,
  });

async function plan(flags, options = {}) {
  const args = ['plan', PROBLEM, '--model=offline', '--json', ...flags];
  const { stdout, stderr, code } = await inquest(args, options);
  if (code !== 0) throw new Error(`Exit ${code}: ${stderr}`);
  return { ...JSON.parse(stdout), stderr };
}

const citationsOf = (run) => run.report.claims.flatMap((it) => it.citations);
const upload = (name, content) =>
  stack.client.sources.upload(name, new Blob([content]).stream());
const start = async (body) =>
  stack.client.runs.start({
    workspace_id: (await stack.client.workspaces.register({ path: shop.path }))
      .id,
    problem: PROBLEM,
    model: 'offline',
    ...body,
  });

async function storedText(scope) {
  const rows = await database.query(
    'SELECT gzipped FROM source_chunks WHERE scope = $1',
    [scope],
  );
  return rows.map(({ gzipped }) => gunzipSync(gzipped)).join('');
}

describe('an incident', () => {
  it('is reported with the log line, the commit and the code, also after the log has gone', async () => {
    const log = join(shop.path, 'logs/app.log.gz');
    const line = await writeLog(log, 4 * 2 ** 20);
    const lines = gunzipSync(readFileSync(log)).toString().split('\n');
    const run = await plan([
      '--include',
      'logs/app.log.gz',
      '--since',
      'v2.3.0',
    ]);

    const cited = (path) => citationsOf(run).find((it) => it.path === path);
    expect(cited('@included/logs/app.log.gz')).toMatchObject({
      start_line: line,
      end_line: line,
      quote: lines[line - 1],
    });
    expect(lines[line - 1]).toContain(RARE_ERROR);
    expect(cited('@changes/commits.log').quote).toContain(culprit);
    const ofPool = citationsOf(run).filter(
      ({ path }) => path === 'src/pool.py',
    );
    expect(ofPool.find(({ commit }) => commit === culprit).quote).toContain(
      'POOL_SIZE = 2',
    );
    expect(ofPool.find(({ kind }) => kind === 'file').quote).toContain(
      'PoolExhausted',
    );

    rmSync(log);
    const verified = await inquest(['verify', run.id, '--json']);
    expect(JSON.parse(verified.stdout)).toMatchObject({
      current: citationsOf(run).length,
      stale: 0,
    });

    const next = await inquest([
      'plan',
      '--continue',
      run.id,
      '--model=offline',
      '--json',
    ]);
    const continued = JSON.parse(next.stdout);
    expect(citationsOf(continued)).toEqual(citationsOf(run));
    expect(await storedText(continued.id)).toContain(RARE_ERROR);
  });

  it('keeps a token in the log from the database, the prompts and the report', async () => {
    intercept = (prompt) =>
      prompt.role === 'solver' && prompt.turn === 0
        ? useTools(prompt, readFile('@included/stdin'), {
            name: 'deep_search_files',
            arguments: { query: 'rejected' },
          })
        : undefined;
    const run = await plan(['--include', '-', '--model=compatible:leaf'], {
      stdin: `14:00:01 ERROR checkout rejected \x1b[31m${TOKEN}\x1b[0m\n`,
    });
    intercept = undefined;
    expect(prompts.join()).toContain('1|14:00:01');
    for (const text of [
      prompts.join(),
      JSON.stringify(run),
      await storedText(run.id),
    ]) {
      expect(text).toContain('checkout rejected [MASKED]');
      expect(text).not.toContain(TOKEN);
    }
  });
});

describe('--since', () => {
  it('reaches to the working tree, shows no refused file, and runs none of its programs', async () => {
    const mark = join(makeWorkspace(), 'ran');
    for (const key of [
      'filter.x.clean',
      'diff.x.textconv',
      'diff.external',
      'core.fsmonitor',
    ])
      shop.git('config', key, `echo > ${mark}`);
    shop.write({
      '.git/info/attributes': '* filter=x diff=x\n',
      'src/banner.py': 'TEXT = "Uncommitted"\n',
      'src/new.py': '',
    });
    const text = await storedText((await plan(['--since', 'v2.3.0'])).id);
    expect(text).toContain('-POOL_SIZE = 50\n+POOL_SIZE = 2\n');
    expect(text).toContain('+TEXT = "Uncommitted"');
    expect(text).toContain('New and not yet tracked: src/new.py');
    expect(text).not.toMatch(/private-value|Open the shop/);
    expect(existsSync(mark)).toBe(false);
  });
});

describe('--include', () => {
  it('takes the text files of a folder, and names what it leaves out', async () => {
    const folder = makeWorkspace({
      'logs/a.log': 'checkout failed\r\n',
      'logs/old/a.log.1': gzipSync('checkout errors were rare'),
      'logs/wtmp': Buffer.from([1, 0, 2]),
      'logs/.env': 'A=b',
    });
    const run = await plan(['--include', join(folder, 'logs')]);
    expect(citationsOf(run).map(({ path }) => path)).toEqual(
      expect.arrayContaining([
        '@included/logs/a.log',
        '@included/logs/old/a.log.1',
      ]),
    );
    expect(run.stderr).toContain('Left out logs/wtmp: it is not text.');
    expect(run.stderr).toContain(
      'Left out logs/.env: it may hold credentials.',
    );
  });
});

describe('a refusal', () => {
  const files = {
    'core.bin': Buffer.from([0x7f, 0x45, 0, 0]),
    'cut.gz': gzipSync('a line\n'.repeat(1000)).subarray(0, 30),
    'bomb.gz': BOMB,
    '.env': 'A=b',
  };
  let cwd;
  beforeAll(() => void (cwd = makeWorkspace(files)));

  it.each([
    [['--include', 'gone.log'], /gone\.log: no such file/],
    [['--include', 'core.bin'], /core\.bin is binary/],
    [['--include', 'cut.gz'], /cut\.gz is a corrupt or incomplete gzip/],
    [['--include', 'bomb.gz'], /bomb\.gz unpacks to more than 256 MiB/],
    [['--include', '.env'], /may hold credentials/],
    [['--include', '.env', 'cut.gz'], /Give each file its own --include/],
    [['--include', '-'], /stdin is binary/],
    [['--since', 'v9'], /no branch, tag or commit "v9"/],
    [['--since', '--output=x'], /since .*looks like a flag/],
    [['--ref', 'v9'], /no branch, tag or commit "v9"/],
  ])('of %j names the cause and starts no run', async (flags, cause) => {
    const before = await stack.client.runs.list({ limit: 1 });
    const args = [
      'plan',
      PROBLEM,
      '--model=offline',
      '-w',
      shop.path,
      ...flags,
    ];
    const { code, stderr } = await inquest(args, {
      cwd,
      stdin: Buffer.alloc(2 ** 24),
    });
    expect(stderr).toMatch(cause);
    expect(code).toBe(2);
    expect(await stack.client.runs.list({ limit: 1 })).toEqual(before);
  });

  it.each([
    ['core.bin', 'not_text'],
    ['cut.gz', 'invalid_input'],
    ['.env', 'secret_file'],
  ])('of the upload %s leaves nothing behind', async (name, code) => {
    await expect(upload(name, files[name])).rejects.toMatchObject({
      problem: { code },
    });
    expect(
      await database.query('SELECT FROM sources WHERE name = $1', [name]),
    ).toEqual([]);
  });
});

describe('sources over REST', () => {
  it('are uploaded or inline, and two may share a name', async () => {
    const { id } = await upload('../app.log', 'checkout failed here\n');
    const sources = [
      { id },
      { name: 'app.log', text: 'errors were seen there' },
    ];
    const run = await stack.client.runs.get((await start({ sources })).id, {
      wait: 30,
    });
    expect(
      citationsOf(run).map(({ path, quote }) => `${path} ${quote}`),
    ).toEqual(
      expect.arrayContaining([
        '@included/app.log checkout failed here',
        '@included/2/app.log errors were seen there',
      ]),
    );
  });

  it('are cited even where a record is one long line', async () => {
    const text = JSON.stringify({
      message: 'checkout failed',
      stack: 'at pay '.repeat(300),
    });
    const { id } = await start({ sources: [{ name: 'app.jsonl', text }] });
    const run = await stack.client.runs.get(id, { wait: 30 });
    expect(citationsOf(run)[0]).toMatchObject({ start_line: 1, quote: text });
  });

  it('serve one run, which takes all of them or none', async () => {
    const { id } = await upload('a.log', 'checkout\n');
    await expect(start({ sources: [{ id }, { id: 'x' }] })).rejects.toThrow(
      'no upload x',
    );
    await expect(start({ sources: [{ id }], since: 'v9' })).rejects.toThrow(
      '"v9"',
    );
    await start({ sources: [{ id }] });
    await expect(start({ sources: [{ id }] })).rejects.toThrow(
      'serves one run',
    );
  });

  it('are stored once for one Idempotency-Key', async () => {
    const send = async (body) => {
      const response = await fetch(`${stack.url}/v1/sources?name=once.log`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${stack.api_key}`,
          'idempotency-key': 'k',
        },
        body,
      });
      return response.json();
    };
    const first = await send('a\n');
    expect(first).toMatchObject({ name: 'once.log', lines: 1 });
    expect(await send('a\n')).toEqual(first);
    expect(await send('b\n')).toMatchObject({ code: 'idempotency_mismatch' });
  });

  it('expire unless a run has claimed them', async () => {
    const [kept, left] = [
      await upload('a', 'kept\n'),
      await upload('b', 'left\n'),
    ];
    const run = await start({ sources: [{ id: kept.id }] });
    const { sources } = new EventStore(database);
    await sources.expire();
    expect(await storedText(left.id)).toBe('left\n');
    await database.query(
      `UPDATE sources SET created_at = now() - interval '61 minutes'`,
    );
    await sources.expire();
    expect(await storedText(left.id)).toBe('');
    expect(await storedText(run.id)).toBe('kept\n');
  });
});
