import type { Citation, OriginKind } from '@inquest/contracts';
import { setImmediate } from 'node:timers/promises';
import { Misuse } from '../sources/misuse';
import type { Sources } from '../sources/sources';
import type { Checker } from './checker';
import { commit } from './commit';
import { file } from './file';
import { query } from './query';
import { search } from './search';
import { snapshot } from './snapshot';

const CHECKERS: Record<OriginKind, Checker> = {
  file,
  commit,
  snapshot,
  search,
  query,
};

/** The same citations in the same order, as they stand now. */
export async function recheckAll(
  sources: Sources,
  citations: Citation[],
  quick: boolean,
): Promise<Citation[]> {
  const checked: Citation[] = [];
  for (const citation of citations) {
    const checker = CHECKERS[citation.kind];
    try {
      checked.push(
        quick && checker.is_slow
          ? citation
          : await checker.recheck(citation, sources),
      );
    } catch (error) {
      if (!(error instanceof Misuse)) throw error;
      checked.push({ ...citation, status: 'stale' });
    }
    await setImmediate();
  }
  return checked;
}
