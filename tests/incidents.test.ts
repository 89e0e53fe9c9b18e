import { makeWorkspace, runCli, useTools } from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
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
    expect(JSON.stringify(prompts[0].body)).toContain(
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
