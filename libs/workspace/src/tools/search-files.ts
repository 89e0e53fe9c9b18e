import { counted } from '@inquest/text';
import { z } from 'zod';
import { runSearch } from '../search/run-search';
import { searchRecord } from '../search/search-record';
import { showHits } from '../search/show-hits';
import { defineTool } from './tool';

export const searchFiles = defineTool({
  name: 'deep_search_files',
  description:
    'Find lines that hold a text. Case matters only if it has a capital.',
  input: z.object({
    query: z.string().min(1),
    regex: z.boolean().optional(),
    path: z.string().optional(),
    glob: z.string().optional(),
  }),
  async run({ query, regex = false, path, glob }, { sources }) {
    const search = { query, regex, path: sources.locate(path), glob };
    const found = await runSearch(sources, search);
    const record = searchRecord(search, found);
    const hits = await showHits(found.items, query);
    const mayBePattern =
      !regex &&
      found.items.length === 0 &&
      /\||\.\*|\\[bdsw.(]|^\^/.test(query);
    return {
      text: [
        `${record.path}: ${counted(found.items.length, 'match', 'matches')}.`,
        ...hits.shown,
        ...found.caveats,
        ...(mayBePattern
          ? [
              'The query was taken as plain text; for a pattern, set regex to true.',
            ]
          : []),
      ].join('\n'),
      artifacts: [record, ...hits.artifacts],
    };
  },
});
