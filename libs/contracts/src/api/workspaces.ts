import { z } from 'zod';
import { UserText } from '../text';
import { Passage } from '../workspace/evidence';
import { Timestamp, wholeNumber } from './pages';

export const RegisterWorkspaceBody = z.strictObject({
  path: z.string().min(1, { error: 'must not be empty' }).max(4096).meta({
    description: 'An absolute path, as the executor sees it.',
    example: '/srv/repos/shop',
  }),
});
export type RegisterWorkspaceBody = z.infer<typeof RegisterWorkspaceBody>;

export const WorkspaceView = z
  .object({ id: z.string(), path: z.string(), created_at: Timestamp })
  .meta({ id: 'Workspace' });
export type WorkspaceView = z.infer<typeof WorkspaceView>;

export const SearchQuery = z.object({
  q: UserText,
  limit: wholeNumber(1, 100).default(10),
});
export type SearchQuery = z.infer<typeof SearchQuery>;

export const SearchResults = z.object({ results: z.array(Passage) });
export type SearchResults = z.infer<typeof SearchResults>;
