import {
  Refused,
  type ExampleLine,
  type IncidentComparison,
  type QueryResult,
  type StoredSource,
  type TableCatalog,
  type WorkspaceRef,
} from '@inquest/contracts';
import { CHANGES_FOLDER, isUnder } from '@inquest/rules/evidence';
import { TableDatabase, type QueryOptions } from '@inquest/tables';
import type { DiskCache } from '../cache/disk-cache';
import type { SnapshotFiles } from '../included/snapshot-files';
import { linesOf } from '../sources/named-text';
import { shorten } from '../tools/fit';

const EXAMPLE_LENGTH = 600;

export type TableSources = Pick<WorkspaceRef, 'sources' | 'times' | 'onset'>;

export type WithFiles = <Result>(
  work: (files: SnapshotFiles) => Promise<Result>,
) => Promise<Result>;

/** Every stored copy is data, except the commits and the diff. */
export const dataSources = ({ sources = [] }: TableSources): StoredSource[] =>
  sources.filter(({ name }) => !isUnder(CHANGES_FOLDER, name));

/** Stored copies as SQL tables. They are loaded on first use, and kept in the cache. */
export class Tables {
  constructor(
    private readonly of: TableSources,
    private readonly cache: DiskCache,
    private readonly withFiles: WithFiles,
  ) {}

  catalog(): Promise<TableCatalog> {
    return this.open(({ catalog }) => Promise.resolve(catalog));
  }

  async query(sql: string, options: QueryOptions): Promise<QueryResult> {
    const result = await this.open((database) => database.query(sql, options));
    return { ...result, examples: await this.withText(result.examples) };
  }

  async compare(): Promise<IncidentComparison> {
    const comparison = structuredClone(
      await this.open((database) => database.compare(this.of.onset)),
    );
    for (const shift of comparison.suspects.flatMap(({ shifts }) => shifts))
      shift.examples = await this.withText(shift.examples);
    return comparison;
  }

  /** A query can make up a place, so only real ones are kept. */
  private withText(examples: ExampleLine[]): Promise<ExampleLine[]> {
    return this.withFiles((files) =>
      Promise.resolve(
        examples.flatMap(({ path, line }) => {
          if (!files.has(path) || !Number.isInteger(line) || line < 1)
            return [];
          return linesOf(files.read(path, line), line, line).map((text) => ({
            path,
            line,
            text: shorten(text, EXAMPLE_LENGTH),
          }));
        }),
      ),
    );
  }

  private open<Result>(
    work: (database: TableDatabase) => Promise<Result>,
  ): Promise<Result> {
    const sources = dataSources(this.of);
    if (sources.length === 0)
      throw new Refused({
        code: 'invalid_input',
        field: 'sources',
        message:
          'There is no file to read. Include a log, or a CSV or JSON file.',
      });
    const { times = {} } = this.of;
    const names = sources.map(({ name }) => name);
    return this.cache.use(
      JSON.stringify([
        'tables',
        names,
        sources.map(({ digest }) => digest),
        times,
      ]),
      (folder) =>
        this.withFiles(({ root }) =>
          TableDatabase.load(folder, { root, names, times }),
        ),
      work,
    );
  }
}
