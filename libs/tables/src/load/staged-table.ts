import { MIB } from '@inquest/contracts';
import { identifier, literal, type Fields } from '@inquest/signals';
import { appendFileSync } from 'node:fs';
import { ColumnType } from './column-types';

const MAX_FIELDS = 200;
const BATCH_CHARACTERS = MIB / 8;

/** A column that every row has: its type in the staged file, and the SQL that finishes it. */
export type FixedColumns = Record<string, string | [type: string, sql: string]>;

/** A table's rows as a file of JSON Lines, until all are read and its columns and their types are known. */
export class StagedTable {
  rows = 0;
  /** Whether records had more kinds of field than a table may have columns. */
  overflows = false;
  private batch = '';
  private readonly fields = new Map<
    string,
    { key: string; type: ColumnType }
  >();

  constructor(
    readonly name: string,
    readonly file: string,
    private readonly fixed: FixedColumns,
    /** A file's own table leads with the file's columns. */
    private readonly is_own = false,
  ) {}

  get is_empty(): boolean {
    return this.rows === 0 && this.fields.size === 0;
  }

  declare(name: string) {
    if (!this.is_own && this.isTaken(name)) return undefined;
    if (this.fields.size === MAX_FIELDS) return void (this.overflows = true);
    const field = { key: `f${this.fields.size}`, type: new ColumnType() };
    this.fields.set(name, field);
    return field;
  }

  add(source: number, row: object, fields?: Fields): void {
    let json = `${JSON.stringify(row).slice(0, -1)},"source":${source}`;
    for (const [name, value] of fields ?? []) {
      const field = this.fields.get(name) ?? this.declare(name);
      if (!field) continue;
      field.type.see(value);
      json += `,"${field.key}":${JSON.stringify(value)}`;
    }
    this.rows++;
    this.batch += `${json}}\n`;
    if (this.batch.length > BATCH_CHARACTERS) this.flush();
  }

  /** The statement that makes the table from the file. */
  finish(): string {
    this.flush();
    const fixed = Object.entries(this.fixed).map(([key, given]) => {
      const [type, sql] = typeof given === 'string' ? [given, key] : given;
      return { name: key, key, type, sql };
    });
    const found = [...this.fields].map(([name, { key, type }]) => ({
      name: this.is_own
        ? name
        : name.replace(/\W+/g, '_').replace(/^_(?=.)/, ''),
      key,
      type: 'VARCHAR',
      sql: `try_cast(${key} AS ${type.name})`,
    }));
    const columns = this.is_own ? [...found, ...fixed] : [...fixed, ...found];
    const names = new UniqueNames();
    return `CREATE TABLE ${identifier(this.name)} AS
      SELECT ${columns.map(({ sql, name }) => `${sql} AS ${identifier(names.take(name))}`).join(', ')}
      FROM read_json(${literal(this.file)}, format = 'newline_delimited',
        columns = {${columns.map(({ key, type }) => `${literal(key)}: '${type}'`).join(', ')}})`;
  }

  /** A record's `level` is already in the column of that name. Its `source` and `line` mean something else. */
  private isTaken(name: string): boolean {
    const key = name.toLowerCase();
    return Object.hasOwn(this.fixed, key) && key !== 'source' && key !== 'line';
  }

  private flush(): void {
    // DuckDB refuses half of a surrogate pair, which is all that JSON.stringify escapes so.
    appendFileSync(
      this.file,
      this.batch.includes('\\ud')
        ? this.batch.replace(/\\\\|\\ud[89a-f]../g, (it) =>
            it.length > 2 ? '\ufffd' : it,
          )
        : this.batch,
    );
    this.batch = '';
  }
}

/** SQL ignores case in names. */
export class UniqueNames {
  private readonly taken = new Set<string>();

  /** The first of these that is free, or else the first with a number. */
  take(name: string, ...others: string[]): string {
    const isFree = (it: string) => !this.taken.has(it.toLowerCase());
    let free = [name, ...others].find(isFree);
    for (let copy = 2; free === undefined; copy++)
      free = [`${name}_${copy}`].find(isFree);
    this.taken.add(free.toLowerCase());
    return free;
  }
}
