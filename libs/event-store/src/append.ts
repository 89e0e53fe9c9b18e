import pg from 'pg';
import type { Append } from './append-change';
import { appendStatement, pack, type Packed } from './append-statement';
import { batched } from './batches';
import type { Blobs } from './blobs';
import { UNIQUE_VIOLATION, type Sql } from './database';

/** `duplicate`: the message had been handled already. `conflict`: load and decide again. */
export type Appended = 'appended' | 'duplicate' | 'conflict';

const DEADLOCK = '40P01';

export function appender(
  database: Sql,
  blobs: Blobs,
): (change: Append) => Promise<Appended> {
  const write = batched(async (changes: readonly Packed[]) => {
    const { sql, values } = appendStatement(changes);
    const current = await database.query<{ n: number; is_admitted: boolean }>(
      sql,
      values,
    );
    return changes.map((_, index) => current.find(({ n }) => n === index));
  });
  return async (change) => {
    const packed = pack(change, blobs);
    const current = await write(packed).catch((error: unknown) => {
      if (!isRace(error)) throw error;
    });
    if (!current) return 'conflict';
    if (!current.is_admitted) return 'duplicate';
    blobs.remember(packed.blobs);
    return 'appended';
  };
}

const isRace = (error: unknown): boolean =>
  error instanceof pg.DatabaseError &&
  [UNIQUE_VIOLATION, DEADLOCK].includes(error.code ?? '');
