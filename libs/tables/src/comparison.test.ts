import { afterAll, describe, expect, it } from '@jest/globals';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { TableDatabase } from './database';

const ONSET = '2026-01-05T14:00:00.000Z';
const given = { text: ONSET, from: 'request' };

/** Rows for every other second from 13:50 to 14:05. */
const rows = (write) =>
  Array.from({ length: 450 }, (_, n) =>
    write(
      new Date(Date.parse(ONSET) + (n - 300) * 2000).toISOString(),
      n,
      n >= 300,
    ),
  ).flat();

const scratch = mkdtempSync(join(tmpdir(), 'inquest-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function load(files) {
  const root = mkdtempSync(join(scratch, 'case-'));
  for (const [name, lines] of Object.entries(files))
    writeFileSync(join(root, name), `${lines.join('\n')}\n`);
  return TableDatabase.load(root, {
    root,
    names: Object.keys(files),
    times: {},
  });
}

/** How many lines a shift's series leads to, and the place of its best. */
async function linesOf(database, { series }) {
  const { rows } = await database.query(
    `SELECT count(*), arg_min(line, rank) FROM (${series.lines_sql})`,
    { max_rows: 1 },
  );
  return rows[0];
}

describe('a comparison', () => {
  it('says that nothing is unusual when traffic grows and errors grow with it', async () => {
    const database = await load({
      'web.log': rows((time, n, is_after) =>
        Array(is_after ? 4 : 1).fill(
          `${time} ${n % 5 ? 'INFO served' : 'ERROR no image'}`,
        ),
      ),
    });
    expect(await database.compare(given)).toMatchObject({
      suspects: [],
      summary: expect.stringMatching(/^Nothing unusual/),
    });
    await expect(
      database.compare({ ...given, text: '2026-01-05 15:00' }),
    ).rejects.toThrow(/nothing after 2026-01-05T15:00.*--timezone/);
  });

  it('charges lost time to the service whose calls are all slow', async () => {
    const database = await load({
      'spans.csv': [
        'time,trace_id,span_id,parent_id,service,operation,duration_ms',
        ...rows((time, n, is_after) => {
          const delay = is_after ? 200 : 1;
          return [
            `a,,web,GET /,${20 + 2 * delay}`,
            `b,a,web,call,${12 + 2 * delay}`,
            `c,b,cart,GET /cart,${12 + delay}`,
            `d,c,cart,call,${10 + delay}`,
            'e,d,stock,GET /stock,10',
            'f,a,web,call,5',
            'g,f,ads,GET /ads,4',
          ].map((span) => `${time},t${n},${span}`);
        }),
      ],
    });
    const { suspects } = await database.compare(given);
    expect(suspects).toMatchObject([
      {
        service: 'cart',
        shifts: Array(2).fill({ kind: 'time_lost', before: 1, after: 200 }),
      },
    ]);
    const [shift] = suspects[0].shifts;
    expect(await linesOf(database, shift)).toEqual([
      450,
      shift.examples[0].line,
    ]);
  });

  it('counts traces, and not a burst of lines in one', async () => {
    const database = await load({
      'cart.log': rows((time, n, is_after) =>
        [
          'INFO opened',
          ...(is_after ? [] : ['INFO saved']),
          ...Array(n === 400 ? 200 : 0).fill('ERROR retrying'),
        ].map((text) => `${time} ${text} trace_id=t${n}`),
      ),
    });
    expect((await database.compare(given)).suspects).toMatchObject([
      {
        shifts: [
          { kind: 'log_stopped', before: 100, after: 0, unit: '% of traces' },
        ],
      },
    ]);
  });

  it('puts a resource before latency, despite an earlier spike, and finds the onset', async () => {
    const database = await load({
      'pods.csv': [
        'time,pod,cpu,latency_p50,node_cpu',
        ...rows((time, n, is_after) => [
          `${time},web-0,10,${is_after ? 900 : 10},${is_after ? 90 : 5}`,
          `${time},cart-0,${is_after || n === 7 ? 50 : 10},10,5`,
        ]),
      ],
    });
    expect(await database.compare()).toMatchObject({
      onset: ONSET,
      onset_from: 'data',
      suspects: [
        {
          service: 'cart',
          shifts: [
            { kind: 'metric', before: 10, after: 50, is_symptom: false },
          ],
        },
        { service: 'web', shifts: [{ after: 900, is_symptom: true }] },
      ],
    });
  });

  it('finds a failure that starts on time after only a minute of data', async () => {
    const database = await load({
      'cart.log': rows((time, n, is_after) =>
        n === 270 || (n >= 296 && n < 306)
          ? ['INFO opened', is_after ? 'ERROR no basket' : 'INFO saved'].map(
              (text) => `${time} ${text} trace_id=t${n}`,
            )
          : [],
      ),
      'web.log': rows((time, n) =>
        n >= 270 && n < 320 ? Array(5).fill(`${time} INFO served`) : [],
      ),
    });
    const [{ service, shifts }] = (await database.compare(given)).suspects;
    expect(service).toBe('cart');
    expect(shifts[0].query.rows).toEqual([
      ['before', 0, 5, 0],
      ['after', 6, 6, 100],
    ]);
  });

  describe('of a dozen services', () => {
    const suspectsOf = async (cpu) => {
      const database = await load({
        'pods.csv': [
          'time,service,cpu',
          ...rows((time, n, is_after) =>
            [...'abcdefghijkl'].map(
              (name) => `${time},${name},${cpu(name, is_after, n)}`,
            ),
          ),
        ],
      });
      return (await database.compare(given)).suspects;
    };

    it('ignores a rise that others had before the onset, unless it is a leap', async () => {
      const after = { a: 28, b: 60 };
      const suspects = await suspectsOf((name, is_after, n) => {
        if (is_after) return after[name] ?? 10;
        return name > 'h' && n === 7 ? 90 : 10;
      });
      expect(suspects).toMatchObject([{ service: 'b' }]);
    });

    it('takes a rise that they share for a symptom', async () => {
      const [first, ...others] = await suspectsOf((name, is_after) =>
        is_after ? (name === 'c' ? 400 : 80) : 10,
      );
      expect(first).toMatchObject({
        service: 'c',
        shifts: [{ is_symptom: false }],
      });
      expect(others).toMatchObject(
        Array(4).fill({ shifts: [{ is_symptom: true }] }),
      );
    });
  });

  it("says when it sees only a symptom, with numbers that the shift's query gives again", async () => {
    const database = await load({
      'edge.log': rows(
        (time, n, is_after) =>
          `${time} ${is_after && n % 2 ? 'ERROR upstream timed out' : 'INFO served'}`,
      ),
    });
    const { summary, suspects } = await database.compare({
      text: '2 pm',
      from: 'question',
    });
    const [{ query, series, ...shift }] = suspects[0].shifts;
    expect(summary).toContain('only symptoms');
    expect(shift).toMatchObject({
      kind: 'log_started',
      before: 0,
      after: 15.1,
      unit: 'lines/min',
    });
    expect((await database.query(query.sql, { max_rows: 5 })).rows).toEqual(
      query.rows,
    );
    expect(series.points.find(({ value }) => value > 0).time).toBe(ONSET);
    expect(await linesOf(database, { series })).toEqual([75, 302]);
  });
});
