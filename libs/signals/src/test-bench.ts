import type { TimeSettings } from '@inquest/contracts';
import { readFiles } from './read-files';
import type { Fields, RowSink } from './rows';

type Row = Record<string, unknown>;

/** For tests: the rows of these files, with times and templates as text. */
export function read(files: Record<string, string>, times: TimeSettings = {}) {
  const [logs, spans, metrics, records] = [[], [], [], []] as [
    Row[],
    Row[],
    Row[],
    Row[],
  ];
  const plain = (row: { time?: number }, fields: Fields = new Map()): Row => ({
    ...Object.fromEntries(fields),
    ...row,
    time: row.time === undefined ? undefined : new Date(row.time).toISOString(),
  });
  const sink: RowSink = {
    log: (row, fields) => logs.push(plain(row, fields)),
    span: (row, fields) => spans.push(plain(row, fields)),
    metric: (row) => metrics.push(plain(row)),
    record: (line, fields) =>
      records.push({ ...Object.fromEntries(fields), line }),
    columns() {},
  };
  const inputs = Object.entries(files).map(([name, text]) => ({
    name: `@included/${name}`,
    lines: () => text.split('\n'),
    sink,
  }));
  const { templates, notes } = readFiles(inputs, times);
  for (const row of logs) row.template = templates[Number(row.template)];
  return { logs, spans, metrics, records, notes };
}
