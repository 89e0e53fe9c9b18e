import { makeWorkspace, runCli, useTools } from '@inquest/testing';
import { beforeAll, describe, expect, it } from '@jest/globals';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { scriptedStack } from './support/scripted-stack';

const context = scriptedStack();

const TOKEN = `ghp_${'a1B2'.repeat(9)}`;
const LOG = [
  '2026-01-05 15:00:00 INFO paid order=1',
  `2026-01-05 15:00:01 ERROR declined order=2 with ${TOKEN}`,
  '2026-01-05 15:00:02 ERROR declined order=3',
].join('\n');
const sources = [{ name: 'shop.log', text: LOG }];

const inquest = (args, cwd) =>
  runCli(args, {
    cwd,
    env: {
      INQUEST_URL: context.stack.url,
      INQUEST_API_KEY: context.stack.api_key,
    },
  });

describe('inquest query', () => {
  it('counts masked lines in the given zone', async () => {
    const sql =
      "SELECT service, count(*), min(time), min(text) FROM logs WHERE level = 'ERROR' GROUP BY ALL";
    const { stdout, code } = await inquest(
      [
        'query',
        '--json',
        '--timezone=Europe/Berlin',
        '--include',
        'shop.log',
        sql,
      ],
      makeWorkspace({ 'shop.log': LOG }),
    );
    expect(code).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      rows: [
        [
          'shop',
          2,
          '2026-01-05T14:00:01.000Z',
          expect.stringContaining('order=2 with'),
        ],
      ],
      examples: [
        {
          path: '@included/shop.log',
          line: 2,
          text: expect.stringContaining('order=2'),
        },
      ],
    });
    expect(stdout).not.toContain(TOKEN);
  });

  it('leaves an upload for the next query, and names the field at fault', async () => {
    const { client } = context;
    const { id } = await client.sources.upload(
      'shop.log',
      new Blob([LOG]).stream(),
    );
    const query = (sql, rest = {}) =>
      client.tables.query({ sql, sources: [{ id }], ...rest });
    await expect(query('DROP TABLE logs')).rejects.toMatchObject({
      problem: {
        code: 'invalid_input',
        field: 'sql',
      },
    });
    await expect(
      query('FROM logs', { timezone: 'Berlin' }),
    ).rejects.toMatchObject({ problem: { field: 'timezone' } });
    expect((await query('SELECT count(*) FROM logs')).rows).toEqual([[3]]);
  });
});

describe('deep_query', () => {
  it('gives a result that is cited with its SQL, and that verify runs again', async () => {
    const sql = "SELECT count(*) AS errors FROM logs WHERE level = 'ERROR'";
    const { id, report, prompts } = await context.finish({
      sources,
      intercept: cite(sql),
    });
    expect(prompts.find(({ role }) => role === 'solver').text).toContain(
      'logs(source, line, time, level',
    );
    const [citation] = report.claims.flatMap((claim) => claim.citations);
    expect(citation).toMatchObject({
      kind: 'query',
      path: expect.stringMatching(/^@queries\//),
      query: { sql, examples: [{ path: '@included/shop.log', line: 2 }] },
    });
    expect((await inquest(['verify', id])).code).toBe(0);
    expect(
      (await context.client.tables.query({ sql, run_id: id })).rows,
    ).toEqual([[2]]);
  });

  it('is not offered to a run with no included files', async () => {
    const { prompts } = await context.finish();
    expect(JSON.stringify(prompts)).not.toContain('deep_query');
  });
});

const cite = (sql) => (prompt) =>
  prompt.role === 'solver' && !JSON.stringify(prompt).includes('@queries/')
    ? useTools(prompt, { name: 'deep_query', arguments: { sql } })
    : undefined;

describe('the example incident', () => {
  const shop = join(makeWorkspace({}), 'shop');
  beforeAll(
    () => void execFileSync(process.execPath, ['examples/generate.mjs', shop]),
  );

  it('is plotted by compare, with the commit and the rollout before it', async () => {
    const { stdout } = await inquest(['compare', '--include', 'logs'], shop);
    expect(stdout).toMatch(
      /cause is in payments.*found in the data.*▁┃[▃-█].*2\. checkout.*symptom/s,
    );
    expect(stdout).toMatch(
      /starting payments version.*Use fewer database connections \(payments\)/s,
    );
    expect(stdout).not.toContain('. catalog');
  });

  it('is solved by plan with no model, in citations that verify runs again', async () => {
    const { stdout } = await inquest(
      [
        'plan',
        'Why do orders fail since 15:00?',
        '--include=logs',
        '--since=v1',
        '--timezone=+01:00',
        '--model=offline',
        '--json',
      ],
      shop,
    );
    const { id, report } = JSON.parse(stdout);
    expect(report.claims[0]).toMatchObject({
      text: expect.stringMatching(
        /cause is in payments.*14:00:00 UTC, from the question.*PoolExhausted/,
      ),
      citations: [{ kind: 'query' }],
    });
    expect(report.display_text).toContain('POOL_SIZE = 2');
    expect((await inquest(['verify', id])).code).toBe(0);
    const { suspects } = await context.client.tables.comparisonOf(id);
    expect(suspects[0].shifts[0].examples[0].text).toContain('PoolExhausted');
  });
});
