import { describe, expect, it } from '@jest/globals';
import { read } from '../test-bench';

const AT = '2026-01-05T14:00:01.000Z';
const near = Date.UTC(2026, 0, 6);
const logsOf = (...lines) =>
  read({ 'web.log.1.gz': lines.join('\n') }, { near }).logs;

describe('a log line', () => {
  it.each([
    ['2026-01-05 14:00:01,000 - ERROR - lost 3 orders', 'web'],
    ['[2026-01-05T15:00:01+01:00] [error] lost 3 orders', 'web'],
    ['ERROR 2026/01/05 14:00:01 lost 3 orders', 'web'],
    ['[Mon Jan 05 14:00:01 2026] [core:error] lost 3 orders', 'web'],
    ['E0105 14:00:01.000000 lost 3 orders', 'web'],
    ['Jan  5 14:00:01 host1 cart[12]: error: lost 3 orders', 'cart'],
    [`<11>1 ${AT} host1 cart 12 - - lost 3 orders`, 'cart'],
    [`ts=${AT} level=error app=cart msg="lost 3 orders"`, 'cart'],
    [
      '{"level":50,"time":1767621601000,"app":"cart","msg":"lost 3 orders"}',
      'cart',
    ],
    [
      `{"@timestamp":"${AT}","log":{"level":"error"},"service":{"name":"cart"},"message":"lost 3 orders"}`,
      'cart',
    ],
    [
      `{"log":"ERROR lost 3 orders\\n","stream":"stderr","time":"${AT}"}`,
      'web',
    ],
    [`${AT} stderr F ERROR lost 3 orders`, 'web'],
    [
      '[pod/cart-7d9f8b6c5-x2k4p/server] 2026-01-05T14:00:01.000000000Z ERROR lost 3 orders',
      'cart',
    ],
    [
      `cart-1  | {"time":"${AT}","severity":"Error","msg":"lost 3 orders"}`,
      'cart',
    ],
  ])('is read from %s', (line, service) => {
    expect(logsOf(line)).toMatchObject([
      {
        line: 1,
        time: AT,
        level: 'ERROR',
        service,
        template: 'lost <*> orders',
      },
    ]);
  });

  it('of an access log takes its level from the status', () => {
    const [row] = logsOf(
      '10.0.0.7 - - [05/Jan/2026:06:00:01 -0800] "GET /orders/17?x=1 HTTP/1.1" 502 31 "-" "curl/8" 0.250',
    );
    expect(row).toMatchObject({
      time: AT,
      level: 'ERROR',
      template: 'GET /orders/<*> status=502',
      status: '502',
      duration_ms: 250,
    });
  });

  it('keeps its stack trace, also when each line is wrapped', () => {
    const lines = [
      `${AT} ERROR charge failed`,
      'Traceback (most recent call last):',
      '  File "pay.py", line 3',
      'KeyError: 7',
      `${AT} INFO done`,
    ];
    const wrapped = lines.map((log) =>
      JSON.stringify({ log: `${log}\n`, time: AT }),
    );
    for (const logs of [logsOf(...lines), logsOf(...wrapped)])
      expect(logs).toMatchObject([
        {
          line: 1,
          end_line: 4,
          text: lines.slice(0, 4).join('\n'),
          template: 'charge failed KeyError',
        },
        { line: 5, level: 'INFO' },
      ]);
  });

  it('is kept as text and counted when it is torn', () => {
    const whole = `{"time":"${AT}","msg":"a"}`;
    const { logs, notes } = read({
      'a.jsonl': [whole, '{"time":"20', whole, '{"a":{', whole].join('\n'),
    });
    expect(logs.map(({ text }) => text)).toEqual([
      'a',
      '{"time":"20',
      'a',
      '{"a":{',
      'a',
    ]);
    expect(notes).toEqual([
      '@included/a.jsonl:2 and 1 more row: torn, so kept as text in logs.',
    ]);
  });

  it("is of its folder's service where files share a name", () => {
    const { logs } = read({
      'cart/app.log': 'a',
      'pay/app.log': 'b',
      'db-0.log': 'c',
    });
    expect(logs.map(({ service }) => service)).toEqual(['cart', 'pay', 'db']);
  });
});

describe('templates', () => {
  it('join messages that differ in values, but not in their outcome', () => {
    const logs = logsOf(
      'INFO login of user ada from 10.0.0.1 accepted',
      'INFO login of user bob from 10.0.0.2 accepted',
      'INFO login of user bob from 10.0.0.2 failed',
      'INFO call to the tax office done status=200 took=3ms',
      'INFO call to the tax office done status=503 took=9ms',
    );
    expect(logs.map(({ template }) => template)).toEqual([
      'login of user <*> from <*> accepted',
      'login of user <*> from <*> accepted',
      'login of user bob from <*> failed',
      'call to the tax office done status=200 took=<*>',
      'call to the tax office done status=503 took=<*>',
    ]);
  });
});

describe('times', () => {
  const timesOf = (lines, settings = {}) => {
    const { logs, notes } = read({ 'a.log': lines.join('\n') }, settings);
    return { times: logs.map(({ time }) => time), notes };
  };

  it('are in the given zone, unless they name their own', () => {
    const lines = [
      '2026-01-05 15:00:01 a',
      '2026-07-05 16:00:00 b',
      `${AT} c`,
      '2026-01-05 09:00:01 EST d',
    ];
    expect(timesOf(lines, { timezone: 'Europe/Berlin' })).toEqual({
      times: [AT, '2026-07-05T14:00:00.000Z', AT, AT],
      notes: [],
    });
  });

  it('are not guessed from an ambiguous date', () => {
    const line = '05/01/2026 2:00:01 PM a';
    expect(timesOf([line])).toEqual({
      times: [undefined],
      notes: [
        expect.stringMatching(
          /a.log:1 \(05\/01\/2026 2:00:01 PM\).*ambiguous.*--date-order/,
        ),
      ],
    });
    expect(timesOf([line], { date_order: 'dmy' }).times).toEqual([AT]);
    expect(timesOf([line, '13/01/2026 14:00 b']).times[0]).toBe(AT);
  });

  it.each([
    '260105 140001 148 INFO dfs.Node: a',
    '260105 14:00:01 [Note] a',
    '- 1767621601 2026.01.05 node7 Jan 5 06:00:01 a',
    'KERNEL 1767621601 2026.01.05 R02 2026-01-05-06.00.01.000000 a',
    '134 node-7 unix.hw state_change 1767621601 1 a',
  ])('are read from %s', (line) =>
    expect(timesOf([line])).toEqual({ times: [AT], notes: [] }),
  );

  it.each(['order 1767621601 paid', '261305 140001 a', '260105 1400012 a'])(
    'are not made of the ids in %s',
    (line) => expect(timesOf([line]).times).toEqual([undefined]),
  );

  it('with two numbers for a date take their order from the file', () => {
    const line = '[01.05 14:00:01] a';
    const first = (lines, more = {}) =>
      timesOf(lines, { near, ...more }).times[0];
    expect(first([line])).toBeUndefined();
    expect(first([line, '[12.30 09:00:00] b'])).toBe(AT);
    expect(first([line, '[30.12 09:00:00] b'])).toMatch(/^2025-05-01/);
    expect(first([line], { date_order: 'ymd' })).toBe(AT);
  });

  it('with no year fall before the day of reading, and say so', () => {
    const { times, notes } = timesOf(
      ['Dec 31 23:59:59 a', 'Jan  5 14:00:01 b'],
      { near },
    );
    expect(times).toEqual(['2025-12-31T23:59:59.000Z', AT]);
    expect(notes.join()).toMatch(/read as 2025.*read as 2026/);
  });
});
