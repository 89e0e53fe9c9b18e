import { counted } from '@inquest/text';
import { z } from 'zod';
import { showCommits } from '../history/show-commits';
import { runSearch } from '../search/run-search';
import { searchRecord } from '../search/search-record';
import { showHits } from '../search/show-hits';
import { defineTool } from './tool';

export const searchFiles = defineTool({
  name: 'deep_search_files',
  description:
    'Find lines that hold a text. Case matters only if it has a capital.',
  history: {
    description: 'With commits, such as HEAD: those that changed it.',
    argument: 'commits',
  },
  input: z.object({
    query: z.string().min(1),
    regex: z.boolean().optional(),
    path: z.string().optional(),
    glob: z.string().optional(),
    commits: z.string().optional(),
  }),
  async run({ query, regex = false, path, glob, commits }, context) {
    const { sources } = context;
    const search = { query, regex, path: sources.locate(path), glob };
    if (commits) return showCommits(context, commits, search.path, search);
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
