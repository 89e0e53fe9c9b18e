import { Refused, type IncidentComparison } from '@inquest/contracts';
import { compare } from '@inquest/signals';
import type { CompareJob } from '../protocol';
import type { ReadOnlyDatabase } from './read-only-database';

export async function runComparison(
  database: ReadOnlyDatabase,
  job: CompareJob,
): Promise<IncidentComparison> {
  const result = await compare((sql) => database.select(sql), job);
  if ('code' in result) throw new Refused(result);
  return result;
}
