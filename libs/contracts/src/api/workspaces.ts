import { z } from 'zod';
import { UserText } from '../text';
import { Passage, Skipped, WorkspaceLocation } from '../workspace/evidence';
import { MoreWorkspaceIds } from '../workspace/sources';
import { Timestamp, wholeNumber } from './pages';

const Address = z.string().min(1, { error: 'must not be empty' }).max(4096);

export const RegisterWorkspaceBody = z
  .strictObject({
    path: Address.optional().meta({
      description: 'An absolute path, as the executor sees it.',
      example: '/srv/repos/shop',
    }),
    git_url: Address.optional().meta({
      description: 'In place of `path`: a repository on an allowed host.',
    }),
  })
  .refine(
    (body) => (body.path === undefined) !== (body.git_url === undefined),
    {
      path: ['path'],
      error: 'or git_url must be given, but not both',
    },
  );
export type RegisterWorkspaceBody = z.infer<typeof RegisterWorkspaceBody>;

export const WorkspaceView = WorkspaceLocation.extend({
  id: z.string(),
  created_at: Timestamp,
}).meta({ id: 'Workspace' });
export type WorkspaceView = z.infer<typeof WorkspaceView>;

export const SearchQuery = z
  .object({
    q: UserText.optional().meta({
      description: 'Required, unless `history` is given.',
    }),
    history: UserText.optional().meta({
      description: 'In place of `q`: a text whose commits are wanted.',
    }),
    limit: wholeNumber(1, 100).default(10),
    more_workspace_ids: z
      .preprocess((ids) => [ids].flat(), MoreWorkspaceIds)
      .optional(),
  })
  .refine(({ q, history }) => (q === undefined) !== (history === undefined), {
    path: ['q'],
    error: 'or history must be given, but not both',
  });
export type SearchQuery = z.infer<typeof SearchQuery>;

export const SearchResults = z.object({
  results: z.array(Passage),
  skipped: Skipped.optional(),
});
export type SearchResults = z.infer<typeof SearchResults>;
