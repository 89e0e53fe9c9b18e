import { present } from '@inquest/prelude';
import { recordQuery } from '../tables/query-record';
import type { Checker } from './checker';

/** Other rows make a query stale. The same rows in another order do not. */
export const query: Checker = {
  is_slow: true,
  async recheck(citation, { tables }) {
    const { sql } = present(citation.query, "the citation's query");
    const now = await recordQuery(tables, sql);
    const holds = now.file_digest === citation.digest;
    return { ...citation, status: holds ? 'current' : 'stale' };
  },
};
