import type { DuckDBConnection } from '@duckdb/node-api';
import type { TableCatalog } from '@inquest/contracts';
import { identifier, readFiles, stemOf, type RowSink } from '@inquest/signals';
import { rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { connect } from '../duckdb';
import type { LoadJob } from '../protocol';
import { fileLines } from './file-lines';
import { StagedTable, UniqueNames, type FixedColumns } from './staged-table';

const PLACE: FixedColumns = {
  source: ['INTEGER', "getvariable('sources')[source + 1]"],
  line: 'INTEGER',
};
const time: FixedColumns[string] = [
  'DOUBLE',
  'make_timestamptz((time * 1000)::BIGINT)',
];

const SHARED_TABLES: Record<'logs' | 'spans' | 'metrics', FixedColumns> = {
  logs: {
    ...PLACE,
    time,
    level: 'VARCHAR',
    service: 'VARCHAR',
    template: ['INTEGER', "getvariable('templates')[template + 1]"],
    text: 'VARCHAR',
    end_line: 'INTEGER',
    trace_id: 'VARCHAR',
    span_id: 'VARCHAR',
    duration_ms: 'DOUBLE',
  },
  spans: {
    ...PLACE,
    time,
    service: 'VARCHAR',
    operation: 'VARCHAR',
    duration_ms: 'DOUBLE',
    is_error: 'BOOLEAN',
    trace_id: 'VARCHAR',
    span_id: 'VARCHAR',
    parent_id: 'VARCHAR',
  },
  metrics: {
    ...PLACE,
    time,
    service: 'VARCHAR',
    name: 'VARCHAR',
    labels: 'VARCHAR',
    instance: 'VARCHAR',
    value: 'DOUBLE',
  },
};

/** Reads the files into a new database in the folder. */
export async function load(
  folder: string,
  job: LoadJob,
): Promise<TableCatalog> {
  const { instance, connection } = await connect(folder, {
    memory_limit: '192MiB',
    threads: '1',
  });
  // Trying every method on every column takes a third of DuckDB's time here.
  await connection.run(
    "SET disabled_compression_methods = 'fsst,dict_fsst,alp,alprd'; SET zstd_min_string_length = 1",
  );
  const { tables, templates, notes } = stage(folder, job);
  for (const [name, list] of Object.entries({ sources: job.names, templates }))
    await connection.run(
      `SET VARIABLE ${name} = from_json($1, '["VARCHAR"]')`,
      [JSON.stringify(list.map((text) => text.replace(/\p{Cs}/gu, '\ufffd')))],
    );
  const catalog: TableCatalog = { tables: [], notes };
  for (const { table, source } of tables) {
    if (table.is_empty && table.name !== 'logs') continue;
    await connection.run(table.finish());
    rmSync(table.file);
    const { name, rows } = table;
    catalog.tables.push({
      name,
      source,
      rows,
      columns: await columnsOf(connection, name),
    });
    if (table.overflows)
      notes.push(
        `The table ${name} has no room for every field. The rest are only in the files.`,
      );
  }
  connection.closeSync();
  instance.closeSync();
  return catalog;
}

function stage(folder: string, { root, names, times }: LoadJob) {
  const tableNames = new UniqueNames();
  const staged = (name: string, fixed: FixedColumns, is_own?: boolean) =>
    new StagedTable(name, join(folder, `${name}.staged`), fixed, is_own);
  const shared = (name: keyof typeof SHARED_TABLES) =>
    staged(tableNames.take(name), SHARED_TABLES[name]);
  const [logs, spans, metrics] = [
    shared('logs'),
    shared('spans'),
    shared('metrics'),
  ];

  const files = names.map((name, source) => {
    const stem = stemOf(name)
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, '_')
      .replace(/^\d/, '_$&');
    const ending =
      extname(name.replace(/\.gz$/, '')).replace(/\W/g, '') || 'file';
    let own: StagedTable | undefined;
    const ownTable = () =>
      (own ??= staged(tableNames.take(stem, `${stem}_${ending}`), PLACE, true));
    const sink: RowSink = {
      log: (row, fields) => logs.add(source, row, fields),
      span: (row, fields) => spans.add(source, row, fields),
      metric: (row) => metrics.add(source, row),
      record: (line, fields) => ownTable().add(source, { line }, fields),
      columns: (columns) => columns.forEach((it) => ownTable().declare(it)),
    };
    return {
      name,
      sink,
      lines: () => fileLines(join(root, name)),
      own: () => own,
    };
  });
  const read = readFiles(files, times);
  const tables: { table: StagedTable; source?: string }[] = [
    ...[logs, spans, metrics].map((table) => ({ table })),
    ...files.flatMap(({ name, own }) => {
      const table = own();
      return table ? [{ table, source: name }] : [];
    }),
  ];
  return { ...read, tables };
}

async function columnsOf(connection: DuckDBConnection, table: string) {
  const result = await connection.run(`FROM ${identifier(table)} LIMIT 0`);
  return result
    .columnNames()
    .map((name, at) => ({ name, type: result.columnType(at).toString() }));
}
