import { describe, expect, it } from '@jest/globals';
import { read } from '../test-bench';

const AT = '2026-01-05T14:00:01.000Z';
const csv = (...lines) => read({ 'orders.csv': lines.join('\n') });

describe('CSV', () => {
  it.each([
    ['clean', ['item,price', 'tea,1234.5', 'jam,2']],
    ['semicolons and decimal commas', ['item;price', 'tea;1.234,5', 'jam;2']],
    ['thousands', ['item,price', 'tea,"1,234.5"', 'jam,2']],
    [
      'a padded title',
      ['Orders,', ',', 'item,price', 'tea,1234.5', ',', 'jam,2'],
    ],
    [
      'a bare title',
      ['Orders of May', '', 'item\tprice', 'tea\t1234.5', 'jam\t2'],
    ],
    [
      'spaces and a final comma',
      ['item, price,', ' tea , 1234.5,', '"jam", "2",'],
    ],
  ])('reads the same with %s', (_, lines) => {
    expect(csv(...lines).records).toMatchObject([
      { item: 'tea', price: '1234.5' },
      { item: 'jam', price: '2' },
    ]);
  });

  it('does not guess what a lone comma in a number means', () => {
    const { records, notes } = csv('item;price', 'tea;1,234');
    expect(records[0].price).toBe('1,234');
    expect(notes).toEqual([
      expect.stringMatching(/:2 \(1,234\).*thousands or decimals/),
    ]);
  });

  it('numbers rows by their lines, and loses only the line of a torn one', () => {
    const { records, logs, notes } = csv(
      'id,note',
      '1,"two',
      'lines"',
      '2,"torn',
      '3,plain',
      '4,"quoted"',
      '5,a,b',
    );
    expect(records).toEqual([
      { line: 2, id: '1', note: 'two\nlines' },
      { line: 5, id: '3', note: 'plain' },
      { line: 6, id: '4', note: 'quoted' },
    ]);
    expect(logs.map(({ text }) => text)).toEqual(['2,"torn', '5,a,b']);
    expect(notes).toEqual([expect.stringContaining(':4 and 1 more row: torn')]);
  });

  it('gives metrics from a column for each, or from a name and a value', () => {
    const wanted = [{ time: AT, service: 'cart', value: 0.5 }];
    for (const lines of [
      ['time,pod,cpu', `${AT},cart-7d9f8b6c5-x2k4p,0.5`],
      ['timestamp,metric,service,value', '1767621601,cpu,cart,0.5'],
      ['time,cart_cpu', '1767621601,0.5'],
      ['date,time,app,cpu', '2026-01-05,14:00:01,cart,0.5'],
    ])
      expect(csv(...lines).metrics).toMatchObject(wanted);
  });
});

describe('JSON', () => {
  const span = {
    ...{ time: AT, service: 'cart', operation: 'GET /', duration_ms: 250 },
    ...{ trace_id: 't', span_id: 'b', parent_id: 'a', is_error: true },
  };
  const resource = {
    attributes: [{ key: 'service.name', value: { stringValue: 'cart' } }],
  };
  const otlp = {
    resourceSpans: [
      {
        resource,
        scopeSpans: [
          {
            spans: [
              {
                traceId: 't',
                spanId: 'b',
                parentSpanId: 'a',
                name: 'GET /',
                status: { code: 2 },
                startTimeUnixNano: '1767621601000000000',
                endTimeUnixNano: '1767621601250000000',
              },
            ],
          },
        ],
      },
    ],
  };
  const jaeger = {
    data: [
      {
        processes: { p1: { serviceName: 'cart' } },
        spans: [
          {
            traceID: 't',
            spanID: 'b',
            references: [{ refType: 'CHILD_OF', spanID: 'a' }],
            operationName: 'GET /',
            startTime: 1767621601000000,
            duration: 250000,
            processID: 'p1',
            tags: [{ key: 'error', value: true }],
          },
        ],
      },
    ],
  };

  it.each([
    ['OTLP', otlp],
    ['Jaeger', jaeger],
  ])('gives spans from %s, each at its line', (_, document) => {
    expect(read({ 't.json': JSON.stringify(document) }).spans).toMatchObject([
      { ...span, line: 1 },
    ]);
    const pretty = JSON.stringify(document, null, 2);
    const line = pretty
      .split('\n')
      .findIndex((text) => /"traceId"/i.test(text));
    expect(read({ 't.json': pretty }).spans).toMatchObject([{ ...span, line }]);
  });

  it('gives logs and metrics from OTLP', () => {
    const timeUnixNano = '1767621601000000000';
    const logRecords = [
      { timeUnixNano, severityNumber: 17, body: { stringValue: 'lost' } },
    ];
    const metrics = [
      { name: 'cpu', gauge: { dataPoints: [{ timeUnixNano, asDouble: 0.5 }] } },
    ];
    const found = read({
      'otlp.jsonl': [
        JSON.stringify({
          resourceLogs: [{ resource, scopeLogs: [{ logRecords }] }],
        }),
        JSON.stringify({
          resourceMetrics: [{ resource, scopeMetrics: [{ metrics }] }],
        }),
      ].join('\n'),
    });
    expect(found.logs).toMatchObject([
      { time: AT, service: 'cart', level: 'ERROR', text: 'lost' },
    ]);
    expect(found.metrics).toMatchObject([
      { time: AT, service: 'cart', name: 'cpu', value: 0.5 },
    ]);
  });

  it('gives a row for each item of a list, and keeps long ids whole', () => {
    const text =
      '[\n{"id": 12345678901234567891, "user": {"name": "ada"}},\n{"id": 2, "user": {}}\n]';
    expect(read({ 'a.json': text }).records).toEqual([
      { line: 2, id: '12345678901234567891', 'user.name': 'ada' },
      { line: 3, id: '2' },
    ]);
  });
});
