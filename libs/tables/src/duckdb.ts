import type * as DuckDB from '@duckdb/node-api';
import { Refused } from '@inquest/contracts';
import { join } from 'node:path';
import { DATABASE_FILE } from './protocol';

export type Library = typeof DuckDB;

/** The binary is an optional package, and some platforms have none. */
export async function library(): Promise<Library> {
  try {
    return await import('@duckdb/node-api');
  } catch {
    throw new Refused({
      code: 'sql_unavailable',
      message: `DuckDB could not be loaded on this executor (${process.platform}, ${process.arch}), so included files cannot be counted or compared. Install inquest with its optional packages, on a platform that DuckDB supports.`,
    });
  }
}

export async function connect(
  folder: string,
  settings: Record<string, string>,
) {
  const { DuckDBInstance } = await library();
  const instance = await DuckDBInstance.create(join(folder, DATABASE_FILE), {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    ...settings,
  });
  const connection = await instance.connect();
  await connection.run("SET TimeZone = 'UTC'");
  return { instance, connection };
}
