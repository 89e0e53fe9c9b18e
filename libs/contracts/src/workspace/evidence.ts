import { z } from 'zod';
import { KIB, MIB } from '../input-limits';
import { LiveRef } from '../live/live';
import { OnsetHint } from '../tables/comparison';
import { TimeSettings } from '../tables/time-settings';
import { Origin, withOriginKind } from './origin';
import { StoredSource } from './sources';

export const MAX_ARTIFACTS = 256;
export const MAX_ARTIFACT_BYTES = 16 * KIB;
export const MAX_SOURCE_BYTES = MIB;

/** One of the two: a folder that executors can see, or a repository that they fetch. */
export const WorkspaceLocation = z.object({
  path: z.string().optional(),
  git_url: z.string().optional(),
});
export type WorkspaceLocation = z.infer<typeof WorkspaceLocation>;

/** How a folder's git repository stood when a run started. */
export const Checkout = z.object({
  head: z.string(),
  is_dirty: z.boolean(),
  /** The folder's way from the repository's root: empty, or ending in a slash. */
  subfolder: z.string(),
  remote: z.object({ name: z.string(), git_url: z.string() }).optional(),
});
export type Checkout = z.infer<typeof Checkout>;

export const RepositoryRef = WorkspaceLocation.extend({
  id: z.string(),
  /** What is read in place of a working tree. Like the sources, it is fixed when a run starts. */
  commit: z.string().optional(),
  checkout: Checkout.optional(),
});
export type RepositoryRef = z.infer<typeof RepositoryRef>;

/** All that an executor needs to read what a run may read. */
export const WorkspaceRef = RepositoryRef.extend({
  /** Each is named by the path at which agents see it. */
  sources: z.array(StoredSource).optional(),
  /** How the times in the sources are read. */
  times: TimeSettings.optional(),
  onset: OnsetHint.optional(),
  /** What the changes among the sources were asked for by, with no time relative to now. */
  since: z.string().optional(),
  /** Further repositories. Agents see each at `@repos/NAME`. */
  more: z.array(RepositoryRef.extend({ name: z.string() })).optional(),
  live: LiveRef.optional(),
});
export type WorkspaceRef = z.infer<typeof WorkspaceRef>;

const lineRange = {
  path: z
    .string()
    .meta({ description: 'Relative to the workspace.', example: 'src/app.py' }),
  start_line: z.int().meta({ description: 'Counted from 1.', example: 10 }),
  end_line: z.int().meta({ description: 'Inclusive.', example: 12 }),
};

/** Lines of a named text that an agent was shown, with secrets masked and lines ending in `\n`. */
export const Artifact = z.preprocess(
  withOriginKind,
  z.object({
    /** Derived from the path, range and digests, so a second read is the same artifact. */
    id: z.string(),
    ...lineRange,
    ...Origin.shape,
    text: z.string(),
    digest: z.string(),
    file_digest: z.string(),
    symbol: z.string().optional().meta({
      description: 'The definition that the lines are in.',
      example: 'Client.send',
    }),
    surroundings: z
      .object({ above: z.array(z.string()), below: z.string() })
      .optional()
      .meta({
        description:
          'The lines that open the blocks around it, down to the line before it; and the line after it.',
      }),
    in_passing: z.boolean().optional().meta({
      description:
        "It is part of a search's result, and counts toward the limit of artifacts only once it is cited.",
    }),
  }),
);
export type Artifact = z.infer<typeof Artifact>;

export const Passage = z
  .object({
    ...lineRange,
    column: z.int().optional().meta({
      description: 'Where the text starts, if it is a part of a long line.',
    }),
    score: z.number(),
    text: z.string(),
  })
  .meta({ id: 'Passage' });
export type Passage = z.infer<typeof Passage>;

export const Skipped = z.array(z.string()).meta({
  description:
    'What was not looked at and could matter, a sentence for each cause.',
  example: ['Skipped billing: a link, which is not followed.'],
});

export const CitationStatus = z.enum(['current', 'moved', 'stale']);

/** Hashes of the whole lines cited, the blocks that they are in, and the lines on either side. */
export const Anchor = z.object({
  lines: z.int(),
  blocks: z.int().optional(),
  above: z.int().optional(),
  below: z.int().optional(),
});
export type Anchor = z.infer<typeof Anchor>;

export const LastChange = z
  .object({ commit: z.string(), date: z.string(), subject: z.string() })
  .meta({ description: 'The newest commit that changed these lines.' });
export type LastChange = z.infer<typeof LastChange>;

export const CitationFields = z.object({
  ...lineRange,
  ...Origin.shape,
  quote: z.string().meta({ description: "The file's own text." }),
  digest: z.string().meta({
    description: 'Of the whole file, when it was read.',
    example: 'sha256:9f86d0…',
  }),
  artifact_id: z.string(),
  status: CitationStatus,
  url: z
    .string()
    .optional()
    .meta({ description: 'These lines on GitHub or GitLab.' }),
  last_change: LastChange.optional(),
  anchor: Anchor.optional().meta({
    description:
      'Opaque. It tells the lines from their look-alikes in a later check.',
  }),
});

export const Citation = z.preprocess(
  withOriginKind,
  CitationFields.meta({ id: 'Citation' }),
);
export type Citation = z.infer<typeof Citation>;
