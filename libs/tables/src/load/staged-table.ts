import { MIB } from '@inquest/contracts';
import { identifier, literal, type Fields } from '@inquest/signals';
import { ColumnType } from './column-types';
import { CsvWriter, type CsvCell } from './csv-writer';

const MAX_FIELDS = 200;

/** A column that every row has: its type in the staged file, and the SQL that finishes it. */
export type FixedColumns = Record<string, string | [type: string, sql: string]>;

interface Field {
  name: string;
  /** Among the fields. */
  index: number;
  type: ColumnType;
}

/** A table's rows as a file of CSV, until all are read and its columns and their types are known. */
export class StagedTable {
  rows = 0;
  /** Whether records had more kinds of field than a table may have columns. */
  overflows = false;
  private readonly writer: CsvWriter;
  private readonly fixed_keys: string[];
  private readonly places = new Map<string, Field>();
  private readonly fields: Field[] = [];

  constructor(
    readonly name: string,
    readonly file: string,
    private readonly fixed: FixedColumns,
    /** A file's own table leads with the file's columns. */
    private readonly is_own = false,
  ) {
    this.writer = new CsvWriter(file);
    this.fixed_keys = Object.keys(fixed).filter((key) => key !== 'source');
  }

  get is_empty(): boolean {
    return this.rows === 0 && this.fields.length === 0;
  }

  declare(name: string): Field | undefined {
    if (!this.is_own && this.isTaken(name)) return undefined;
    const index = this.fields.length;
    if (index === MAX_FIELDS) return void (this.overflows = true);
    const field = { name, index, type: new ColumnType() };
    this.fields.push(field);
    this.places.set(name, field);
    return field;
  }

  /** A row ends with its last field, so columns that are found later are absent from it. */
  add(source: number, row: object, fields?: Fields): void {
    const { writer } = this;
    writer.cell(source);
    for (const key of this.fixed_keys)
      writer.cell((row as Record<string, CsvCell>)[key]);
    const cells: CsvCell[] = [];
    fields?.forEach((value, name) => {
      const field = this.places.get(name) ?? this.declare(name);
      if (!field) return;
      field.type.see(value);
      cells[field.index] = value;
    });
    for (const cell of cells) writer.cell(cell);
    writer.endRow();
    this.rows++;
  }

  /** The statement that makes the table from the file. */
  finish(): string {
    this.writer.flush();
    const fixed = Object.entries(this.fixed).map(([key, given]) => {
      const [type, sql] = typeof given === 'string' ? [given, key] : given;
      return { name: key, key, type, sql };
    });
    const found = this.fields.map(({ name, index, type }) => ({
      name: this.is_own
        ? name
        : name.replace(/\W+/g, '_').replace(/^_(?=.)/, ''),
      key: `f${index}`,
      type: 'VARCHAR',
      sql: `try_cast(f${index} AS ${type.name})`,
    }));
    const columns = this.is_own ? [...found, ...fixed] : [...fixed, ...found];
    const names = new UniqueNames();
    return `CREATE TABLE ${identifier(this.name)} AS
      SELECT ${columns.map(({ sql, name }) => `${sql} AS ${identifier(names.take(name))}`).join(', ')}
      FROM read_csv(${literal(this.file)}, auto_detect = false, header = false, parallel = false,
        delim = ',', quote = '"', escape = '"', new_line = '\\n', allow_quoted_nulls = false, null_padding = true,
        max_line_size = ${this.writer.longest_row + MIB},
        columns = {${[...fixed, ...found].map(({ key, type }) => `${literal(key)}: '${type}'`).join(', ')}})`;
  }

  /** A record's `level` is already in the column of that name. Its `source` and `line` mean something else. */
  private isTaken(name: string): boolean {
    const key = name.toLowerCase();
    return Object.hasOwn(this.fixed, key) && key !== 'source' && key !== 'line';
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
