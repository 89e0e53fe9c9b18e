import { z } from 'zod';
import { Citation, LastChange } from './evidence';

export const ChangedLine = z.object({
  change: z.enum(['added', 'removed']),
  path: z.string(),
  line: z.int().meta({
    description: 'In the commit if it was added, in its parent if removed.',
  }),
  text: z.string(),
});
export type ChangedLine = z.infer<typeof ChangedLine>;

export const CommitHit = z
  .object({
    commit: z.string(),
    date: z.string(),
    author: z.string(),
    subject: z.string(),
    lines: z.array(ChangedLine),
  })
  .meta({ id: 'CommitHit' });
export type CommitHit = z.infer<typeof CommitHit>;

export const HistoryResults = z.object({
  results: z.array(CommitHit).meta({ description: 'Newest first.' }),
  caveats: z.array(z.string()).meta({
    description: 'Each way in which there may be more commits than these.',
  }),
});
export type HistoryResults = z.infer<typeof HistoryResults>;

const CommittedLines = z.object({
  path: z.string(),
  commit: z.string(),
  start_line: z.int(),
  end_line: z.int(),
});
export type CommittedLines = z.infer<typeof CommittedLines>;

const QuotedLines = CommittedLines.extend({ quote: z.string() });
export type QuotedLines = z.infer<typeof QuotedLines>;

/** What only a repository can tell of a citation. */
export const Provenance = z.object({
  /** For lines of a diff: what they are in the files. */
  parts: z.array(QuotedLines).optional(),
  /** For lines of a working tree: where a pushed commit has them. */
  pushed_as: CommittedLines.optional(),
  /** Which of its commits a folder's remote has. */
  pushed: z.array(z.string()).optional(),
  last_change: LastChange.optional(),
});
export type Provenance = z.infer<typeof Provenance>;

export const TracedCitation = z.intersection(
  Citation,
  z.object({ provenance: Provenance.optional() }),
);
export type TracedCitation = z.infer<typeof TracedCitation>;
