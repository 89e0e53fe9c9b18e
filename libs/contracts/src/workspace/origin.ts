import { z } from 'zod';
import { ExampleLine } from '../tables/query';

export const OriginKind = z
  .enum(['file', 'commit', 'snapshot', 'search', 'query'])
  .meta({
    description:
      'Where the lines come from: a working tree, a commit, a stored copy such as an included log, a search, or a query.',
  });
export type OriginKind = z.infer<typeof OriginKind>;

export const FileSearch = z.object({
  query: z.string(),
  regex: z.boolean(),
  path: z.string().meta({ description: 'Where it looked. `.` is everywhere.' }),
  glob: z.string().optional(),
});
export type FileSearch = z.infer<typeof FileSearch>;

/** All that it takes to check a text again. Artifacts and citations carry these fields as their own. */
export const Origin = z.object({
  kind: OriginKind,
  commit: z
    .string()
    .optional()
    .meta({ description: 'The commit that was read, where it is known.' }),
  search: FileSearch.optional().meta({
    description: 'For a search: what `verify` runs again.',
  }),
  query: z
    .object({
      sql: z.string(),
      examples: z.array(ExampleLine),
      finding: z.string().optional().meta({
        description:
          'For a shift of the comparison: what it shows, as Markdown.',
      }),
    })
    .optional()
    .meta({
      description:
        'For a query: what `verify` runs again, and lines behind its first rows.',
    }),
});
export type Origin = z.infer<typeof Origin>;

/** Format 1 stored no kind, in events, messages or notes. The rest of the record tells it. */
export function withOriginKind(stored: unknown): unknown {
  if (typeof stored !== 'object' || !stored || 'kind' in stored) return stored;
  const isSnapshot =
    'path' in stored && /^@(included|changes)\//.test(String(stored.path));
  return {
    ...stored,
    kind: isSnapshot ? 'snapshot' : 'commit' in stored ? 'commit' : 'file',
  };
}
