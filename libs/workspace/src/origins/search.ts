import { present } from '@inquest/prelude';
import { runSearch } from '../search/run-search';
import { searchRecord } from '../search/search-record';
import type { Checker } from './checker';

/** Other hits make a search stale. The same hits on other lines do not. */
export const search: Checker = {
  is_slow: true,
  async recheck(citation, sources) {
    const asked = present(citation.search, "the citation's search");
    const now = searchRecord(asked, await runSearch(sources, asked));
    if (now.file_digest !== citation.digest)
      return { ...citation, status: 'stale' };
    const quote = now.text.trimEnd();
    return {
      ...citation,
      quote,
      status: quote === citation.quote ? 'current' : 'moved',
    };
  },
};
