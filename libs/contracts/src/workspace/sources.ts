import { z } from 'zod';
import { byteLength } from '../input-limits';
import { Onset, TimeRequest } from '../tables/time-settings';
import { Name } from '../text';

export const MAX_INCLUDED_FILES = 100;
export const MAX_MORE_WORKSPACES = 7;
export const UPLOAD_LIFETIME_MINUTES = 60;

const MAX_NAME_BYTES = 200;

/** A text that was fixed when its run started. It is kept in the database, masked. */
export const StoredSource = z
  .object({
    id: z.string(),
    name: z.string().meta({ example: 'logs/app.log.gz' }),
    lines: z.int(),
    bytes: z.int().meta({ description: 'Unpacked and masked.' }),
    digest: z.string(),
  })
  .meta({ id: 'Source' });
export type StoredSource = z.infer<typeof StoredSource>;

/** A relative path with forward slashes, however it was written. */
export const SourceName = Name.overwrite((name) =>
  name
    .split(/[/\\]/)
    .filter((part) => !/^\.{0,2}$/.test(part))
    .join('/'),
)
  .refine((name) => name !== '' && byteLength(name) <= MAX_NAME_BYTES, {
    error: `must be a file's name, of at most ${MAX_NAME_BYTES} bytes`,
  })
  .meta({ description: 'What citations call it.', example: 'logs/app.log' });

export const UploadQuery = z.object({ name: SourceName });
export type UploadQuery = z.infer<typeof UploadQuery>;

const GivenSource = z.union(
  [
    z.strictObject({
      id: Name.meta({ description: 'From POST /v1/sources.' }),
    }),
    z.strictObject({ name: SourceName, text: z.string() }),
  ],
  { error: 'must be {id} of an upload, or {name, text}' },
);
export type GivenSource = z.infer<typeof GivenSource>;

const NoFlag = Name.refine((ref) => !ref.startsWith('-'), {
  error: 'must be a branch, tag or commit, but looks like a flag',
});

/** Nothing that git could take for an option, a range, a pattern or a refspec. */
export const GitRef = NoFlag.refine(
  (ref) => !/[\s:*?[\\]|\.\.|^[+^]/.test(ref),
  { error: 'must be one branch, tag or commit, such as v2.3.0' },
);

export const MoreWorkspaceIds = z
  .array(Name)
  .max(MAX_MORE_WORKSPACES, {
    error: `must be at most ${MAX_MORE_WORKSPACES} further workspaces`,
  })
  .meta({
    description: 'Further repositories. Each is cited as `@repos/NAME/PATH`.',
  });

/** What a request for a run may say about the evidence beside the working tree. */
export const EvidenceRequest = z.object({
  ref: GitRef.optional().meta({
    description:
      'A branch, tag or commit to read. Default: the working tree, or the default branch of a `git_url`.',
  }),
  since: NoFlag.optional().meta({
    description:
      'Adds the commits and their diffs since a ref, a date or "2 days ago", or those of A..B.',
    example: 'v2.3.0',
  }),
  more_workspace_ids: MoreWorkspaceIds.optional(),
  sources: z
    .array(GivenSource)
    .max(MAX_INCLUDED_FILES, {
      error: `must be at most ${MAX_INCLUDED_FILES} files`,
    })
    .optional()
    .meta({ description: 'Logs and other text from outside the workspace.' }),
  onset: Onset.optional(),
  ...TimeRequest.shape,
});
export type EvidenceRequest = z.infer<typeof EvidenceRequest>;
