import {
  makeWorkspace,
  runCli,
  serveModel,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const FAILURE =
  '2026-03-02T09:00:07 ERROR checkout failed: ledger lock expired';
const ROUTINE = Array.from(
  { length: 20 },
  (_, at) => `2026-03-02T09:00:00 INFO request ${at} served\n`,
).join('');

const utf16 = (text) =>
  Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

let model, stack;
const prompts = [];

beforeAll(async () => {
  model = await serveModel({ intercept: (_, body) => void prompts.push(body) });
  stack = await startStack({ env: { INQUEST_COMPATIBLE_URL: model.url } });
});
afterAll(() => Promise.all([stack?.stop(), model?.stop()]));

const inquest = (cwd, args, stdin?) =>
  runCli(args, {
    cwd,
    stdin,
    env: {
      INQUEST_URL: stack.url,
      INQUEST_API_KEY: stack.api_key,
    },
  });

async function search(path, q) {
  const { workspaces } = stack.client;
  return workspaces.search((await workspaces.register({ path })).id, { q });
}

/** The offline run's first citation, once `verify` has found it current. */
async function firstCitation(cwd, ...args) {
  const { stdout } = await inquest(cwd, [
    'plan',
    ...args,
    '--model=offline',
    '--json',
  ]);
  const { id, report } = JSON.parse(stdout);
  expect((await inquest(cwd, ['verify', id])).code).toBe(0);
  return report.claims[0].citations[0];
}

describe("a workspace's file", () => {
  it.each([
    [
      'logs/deploy.log',
      `09:00:01 deploy pushes the release with \x1b[32m${TOKEN}\x1b[0m\n`,
      'How does deploy push the release?',
      [1, '09:00:01 deploy pushes the release with [MASKED]'],
    ],
    [
      'logs/test.log',
      '\x1b[32mpassed\x1b[0m cart totals\n\x1b[1;31mdeadlock\x1b[0m in the invoice worker\n',
      'What happened in the invoice worker?',
      [2, 'deadlock in the invoice worker'],
    ],
    [
      'db/archive.sql',
      utf16('-- Nightly\nCREATE PROCEDURE ArchiveInvoices AS\n'),
      'ArchiveInvoices',
      [2, 'CREATE PROCEDURE ArchiveInvoices AS'],
    ],
    [
      'src/key.js',
      "export function tenantCacheKey(tenant, name) {\nreturn tenant + '\0' + name;\n}\n",
      'tenantCacheKey',
      [1, 'export function tenantCacheKey(tenant, name) {'],
    ],
    [
      'docs/運用.md',
      'サーバーの再起動は毎晩行います。\n',
      '再起動',
      [1, 'サーバーの再起動は毎晩行います。'],
    ],
  ])('%s is found and cited', async (path, content, question, [line, text]) => {
    const root = makeWorkspace({
      [path]: content,
      'a.md': '請求書は月末に送ります。',
    });
    expect((await search(root, question)).results).toMatchObject([
      { path, text: expect.stringContaining(text) },
    ]);
    const { quote, start_line } = await firstCitation(root, question);
    expect(quote.split('\n')[line - start_line]).toBe(text);
  });
});

describe('what was skipped', () => {
  it('is named by search and in the report', async () => {
    const root = makeWorkspace({
      'analysis/model.ipynb': `"def churn_score(user):"\n"${'A'.repeat(1_200_000)}"`,
      'src/stock.c': Buffer.from(
        '/* \x8d\xdd\x8c\xc9 */\nint count;\n',
        'latin1',
      ),
    });
    symlinkSync(
      makeWorkspace({ 'vat.js': 'vatRate' }),
      join(root, 'shared-billing'),
    );
    const question = 'vatRate churn_score 在庫';
    for (const command of [['search'], ['plan', '--model=offline']])
      for (const format of [[], ['--json']]) {
        const { stdout, stderr } = await inquest(root, [
          ...command,
          question,
          ...format,
        ]);
        const shown = format.length > 0 ? stdout : stdout + stderr;
        expect(shown).toContain('shared-billing: a link');
        expect(shown).toContain('analysis/model.ipynb: over the size limit');
        expect(shown).toContain('src/stock.c: not UTF-8');
      }
  });
});

describe('an included log', () => {
  const events = (count) =>
    JSON.stringify([
      ...Array.from({ length: count }, (_, at) => ({
        level: 'info',
        message: `request ${at} served`,
      })),
      { level: 'error', message: 'checkout failed: ledger lock expired' },
    ]);

  it.each([
    ['utf16.log', utf16(`${ROUTINE}${FAILURE}\n`), 21],
    [
      'nul.log',
      `${ROUTINE}${'\0'.repeat(64)}${ROUTINE.split('\n')[0]}\n${FAILURE}\n`,
      22,
    ],
    ['events.json', events(2000), 1],
    ['more-than-a-chunk.json', events(30_000), 1],
  ])('%s has its failure cited', async (name, content, line) => {
    const include = join(makeWorkspace({ [name]: content }), name);
    const root = makeWorkspace({ 'a.md': 'Nothing.' });
    const citation = await firstCitation(
      root,
      'Why did checkout fail?',
      '--include',
      include,
    );
    expect(citation).toMatchObject({ start_line: line, end_line: line });
    expect(citation.quote).toContain('checkout failed: ledger lock expired');
  });
});

describe('a step', () => {
  it('shows checked files as text, with a coloured token masked', async () => {
    const root = makeWorkspace({
      'deploy.log': `pushes with \x1b[32m${TOKEN}\x1b[0m`,
      'archive.sql': utf16('CREATE PROCEDURE'),
      'old.c': Buffer.from('café', 'latin1'),
    });
    const { stdout } = await inquest(root, [
      ...['thinkdeep', 'Why?', '--model=compatible:leaf'],
      ...['--files-checked', 'deploy.log,archive.sql,old.c'],
    ]);
    const sent = prompts.join();
    expect(sent).toContain('pushes with [MASKED]');
    expect(sent).toContain('CREATE PROCEDURE');
    expect(sent).not.toContain(TOKEN);
    expect(JSON.parse(stdout).metadata.warnings).toContain(
      'old.c is not UTF-8, so some characters are lost.',
    );
  });

  it('in JSON with a trailing comma is refused with the place and the cause', async () => {
    const body = '{"step": "a",\n"findings": "b",\n}';
    const cause = 'not valid JSON: line 3, column 1: a comma';
    const cwd = makeWorkspace({});
    for (const flags of [
      ['--input', '-'],
      ['Why?', '--issues-found', body],
    ]) {
      const { stdout, stderr } = await inquest(
        cwd,
        ['thinkdeep', ...flags],
        body,
      );
      expect(stdout + stderr).toContain(cause);
    }
    const response = await fetch(`${stack.url}/v1/investigations`, {
      method: 'POST',
      headers: { authorization: `Bearer ${stack.api_key}` },
      body,
    });
    expect((await response.json()).detail).toContain(cause);
  });
});
