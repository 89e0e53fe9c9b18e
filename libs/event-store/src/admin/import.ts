import { isOutage, MIB, Refused, type StreamType } from '@inquest/contracts';
import pg from 'pg';
import { z } from 'zod';
import { Blobs } from '../blobs';
import { UNIQUE_VIOLATION, type Sql } from '../database';
import { upcast } from '../upcast';
import { faultAt, readExport, type ExportedRow } from './export-reader';
import { columnList, dataTables, type Table } from './tables';

const ROWS_A_BATCH = 500;
const CHARACTERS_A_BATCH = 4 * MIB;

const HOW_TO_AVOID_A_CLASH =
  'Import into an empty database, such as a new INQUEST_HOME.';

const EventRow = z.object({
  kind: z.string(),
  stream_id: z.string(),
  version: z.int(),
  scope: z.string(),
  type: z.string(),
  schema_version: z.int().min(1),
  data: z.unknown(),
});
type EventRow = z.infer<typeof EventRow>;

export interface Imported {
  rows: Record<string, number>;
  /** The scopes that gained events, each with the line of its first. */
  scopes: Map<string, number>;
}

/** Loads an export in the caller's transaction, which must roll back if this throws. */
export class Import {
  private readonly imported: Imported = { rows: {}, scopes: new Map() };
  private readonly blobs: Blobs;
  private last_event?: EventRow;

  constructor(
    private readonly transaction: Sql,
    private readonly streams: readonly StreamType[],
  ) {
    this.blobs = new Blobs(transaction);
  }

  async load(bytes: AsyncIterable<Buffer>): Promise<Imported> {
    const tables = await dataTables(this.transaction);
    for await (const [first, ...rest] of batches(readExport(bytes))) {
      const table = tables.find(({ name }) => name === first.table);
      if (!table)
        throw faultAt(
          first.line,
          `${first.table} is no table of this inquest. Is the export from a newer one?`,
        );
      const batch: Batch = [first, ...rest];
      await this.refuseDeleted(table, batch);
      if (table.name === 'events')
        for (const exported of batch) await this.checkEvent(exported);
      await this.insert(table, batch);
      this.imported.rows[table.name] =
        (this.imported.rows[table.name] ?? 0) + batch.length;
    }
    return this.imported;
  }

  /** What was deleted must not come back, nor a deletion hide what is here. */
  private async refuseDeleted(
    { name, columns }: Table,
    batch: Batch,
  ): Promise<void> {
    if (!('scope' in columns)) return;
    const [here, there] =
      name === 'deletions'
        ? [
            'events WHERE version = 1 AND',
            'is here, but the export has it as deleted',
          ]
        : ['deletions WHERE', 'was deleted here'];
    const found = await this.transaction.query<{ scope: string }>(
      `SELECT scope FROM ${here} scope = ANY($1)`,
      // A NUL is in no scope. It is left for the insert to refuse, with its line.
      [batch.map(({ row }) => String(row.scope).replaceAll('\0', ''))],
    );
    const clash = batch.find(({ row }) =>
      found.some(({ scope }) => scope === row.scope),
    );
    if (clash)
      throw faultAt(
        clash.line,
        `${String(clash.row.scope)} ${there}. ${HOW_TO_AVOID_A_CLASH}`,
        'import_clash',
      );
  }

  /** Events can never be corrected, so none gets in that its readers would fail on. */
  private async checkEvent({ line, row }: ExportedRow): Promise<void> {
    try {
      const event = EventRow.parse(row);
      const { kind, stream_id, version, scope } = event;
      const stream = this.streams.find((each) => each.kind === kind);
      if (!stream) throw new Error(`This inquest has no ${kind} streams.`);
      if (scope !== stream.scopeOf(stream_id))
        throw new Error(`${stream_id} does not belong to ${scope}.`);
      const last = this.last_event;
      const due =
        last?.kind === kind && last.stream_id === stream_id
          ? last.version + 1
          : 1;
      if (version !== due)
        throw new Error(
          `${stream_id} needs version ${due} here, not ${version}.`,
        );
      const [data] = await this.blobs.unpack(scope, [
        JSON.stringify(event.data ?? null),
      ]);
      upcast(stream, { ...event, data });
      this.last_event = event;
      if (!this.imported.scopes.has(scope))
        this.imported.scopes.set(scope, line);
    } catch (error) {
      throw blame(line, error);
    }
  }

  /** A batch that fails is tried row by row, to find the line. */
  private async insert(table: Table, batch: Batch): Promise<void> {
    const { line, row } = batch[0];
    const names = Object.keys(row);
    const unknown = names.find((name) => !Object.hasOwn(table.columns, name));
    if (unknown !== undefined)
      throw faultAt(line, `${table.name} has no column "${unknown}".`);
    await this.transaction.query('SAVEPOINT batch');
    try {
      await this.transaction.query(...insertion(table, names, batch));
    } catch (error) {
      if (batch.length === 1 || isOutage(error)) throw blame(line, error);
      await this.transaction.query('ROLLBACK TO batch');
      for (const exported of batch) await this.insert(table, [exported]);
    }
    await this.transaction.query('RELEASE batch');
  }
}

/** Neighbouring rows with the same table and columns. */
type Batch = [ExportedRow, ...ExportedRow[]];

async function* batches(
  rows: AsyncIterable<ExportedRow>,
): AsyncGenerator<Batch> {
  const shapeOf = ({ table, row }: ExportedRow) =>
    JSON.stringify([table, Object.keys(row)]);
  let batch: Batch | undefined;
  let characters = 0;
  for await (const row of rows) {
    const hasRoom =
      batch && batch.length < ROWS_A_BATCH && characters < CHARACTERS_A_BATCH;
    if (batch && hasRoom && shapeOf(batch[0]) === shapeOf(row)) batch.push(row);
    else {
      if (batch) yield batch;
      [batch, characters] = [[row], 0];
    }
    characters += row.characters;
  }
  if (batch) yield batch;
}

/** A `json` value travels as a string, because PostgreSQL cannot take apart JSON that holds a NUL. */
function insertion(
  { sql, columns }: Table,
  names: string[],
  batch: Batch,
): [string, unknown[]] {
  const isJson = (name: string) => columns[name] === 'json';
  const each = (write: (name: string, quoted: string) => string) =>
    names.map((name) => write(name, pg.escapeIdentifier(name))).join(', ');
  const records = batch.map(({ row }) =>
    Object.fromEntries(
      Object.entries(row).map(([name, value]) => [
        name,
        isJson(name) && value !== null ? JSON.stringify(value) : value,
      ]),
    ),
  );
  return [
    `INSERT INTO ${sql} (${columnList(names)})
     SELECT ${each((name, quoted) => `${quoted}::${columns[name]}`)}
     FROM json_to_recordset($1) AS exported (${each((name, quoted) => `${quoted} ${isJson(name) ? 'text' : columns[name]}`)})`,
    [JSON.stringify(records)],
  ];
}

/** Puts an error down to a line of the file, unless the database is away. */
export function blame(line: number, error: unknown): Refused {
  if (isOutage(error)) return error;
  if (error instanceof pg.DatabaseError && error.code === UNIQUE_VIOLATION)
    return faultAt(
      line,
      `${error.detail} ${HOW_TO_AVOID_A_CLASH}`,
      'import_clash',
    );
  const [issue] = error instanceof z.ZodError ? error.issues : [];
  const fault = issue
    ? `${issue.path.join('.')}: ${issue.message}`
    : (error as Error).message;
  return faultAt(line, fault.replace(/\.?$/, '.'));
}
