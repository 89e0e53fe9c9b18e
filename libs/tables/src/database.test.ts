import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TableDatabase } from './database';

const FILES = {
  '@included/app.log': [
    '2026-01-05 14:00:00 INFO paid order=1 source=web',
    '2026-01-05 14:00:01 ERROR declined order=2',
    '2026-01-05 14:00:02 ERROR declined order=3',
  ],
  '@included/logs.csv': [
    'zip,amount,day',
    '01234,1,2026-01-05',
    '99999,1.4,2026-01-06',
  ],
  '@included/odd.jsonl': ['{"it\'s \\"x\\"":"\\ud800\\u0000"}'],
};

let root, database;
beforeAll(async () => {
  root = mkdtempSync(join(tmpdir(), 'inquest-'));
  for (const folder of ['@included', 'tables']) mkdirSync(join(root, folder));
  for (const [name, lines] of Object.entries(FILES))
    writeFileSync(join(root, name), `${lines.join('\n')}\n`);
  database = await TableDatabase.load(join(root, 'tables'), {
    root,
    names: Object.keys(FILES),
    times: {},
  });
});
afterAll(() => rmSync(root, { recursive: true }));

const query = (sql, options = {}) =>
  database.query(sql, { max_rows: 10, ...options });

describe('a query', () => {
  it('gives numbers, times and a line behind each row', async () => {
    expect(
      await query(`SELECT template, count(*) AS n, sum("order") AS sum, min(time) AS first FROM logs
                   WHERE time >= '2026-01-05T15:00:00+01:00' GROUP BY ALL ORDER BY n DESC`),
    ).toEqual({
      columns: ['template', 'n', 'sum', 'first'],
      rows: [
        ['declined order=<*>', 2, 5, '2026-01-05T14:00:01.000Z'],
        ['paid order=<*> source=<*>', 1, 1, '2026-01-05T14:00:00.000Z'],
      ],
      truncated: false,
      examples: [2, 1].map((line) => ({ path: '@included/app.log', line })),
      notes: [],
    });
  });

  it("reads a file's own table, with types from whole columns", async () => {
    const { rows, examples } = await query(
      `SELECT zip, amount, day, (SELECT "it's ""x""" FROM odd) FROM logs_csv`,
    );
    expect(rows).toEqual([
      ['01234', 1, '2026-01-05', '\ufffd\0'],
      ['99999', 1.4, '2026-01-06', '\ufffd\0'],
    ]);
    expect(examples.map(({ line }) => line)).toEqual([2, 3]);
  });

  it('says when there are more rows', async () => {
    expect(
      await query('FROM range(1000000000000)', { max_rows: 2 }),
    ).toMatchObject({
      rows: [[0], [1]],
      truncated: true,
    });
  });

  it.each([
    ['DELETE FROM logs', /one SELECT/],
    ['SELECT 1; SELECT 2', /one SELECT/],
    ['SELEC 1', /cannot be read/],
    ['SELECT levle FROM logs', /levle.*level/s],
    ["FROM read_text('ROOT/@included/app.log')", /cannot use read_text/],
    ["FROM 'ROOT/@included/logs.csv'", /disabled by configuration/],
    ['FROM duckdb_databases', /cannot use duckdb_databases/],
    [
      "FROM logs WHERE time > now() - INTERVAL '1 hour'",
      /now\(\) could not be checked again/,
    ],
    ['SELECT CURRENT_DATE', /current_date could not/],
    ['FROM logs USING SAMPLE 1', /a sample could not/],
  ])('refuses %s', (sql, message) =>
    expect(query(sql.replace('ROOT', root))).rejects.toThrow(message),
  );

  it('is stopped past its time or its memory', async () => {
    await expect(
      query('SELECT sum(range % 7) FROM range(1000000000000)', {
        limits: { seconds: 1, mebibytes: 768 },
      }),
    ).rejects.toThrow('limit of 1 second.');
    await expect(
      query("SELECT length(repeat('x', 1000000000 + line)) FROM logs", {
        limits: { seconds: 50, mebibytes: 256 },
      }),
    ).rejects.toThrow('limit of 256 MiB');
  });
});
