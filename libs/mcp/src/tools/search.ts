import { looseInteger, UserText } from '@inquest/contracts';
import { z } from 'zod';
import { workspaceIdOf } from '../host';
import { defineTool, Workspace } from '../tool';

export const search = defineTool({
  name: 'search',
  description:
    "Rank a codebase's passages for a question, or for names from the code. It uses no model.",
  annotations: { readOnlyHint: true },
  input: z.strictObject({
    query: UserText,
    workspace: Workspace,
    limit: looseInteger(1, 100).optional().describe('Default: 10.'),
  }),
  async run({ query, workspace, limit }, { host, client }) {
    const workspace_id = await workspaceIdOf(host, client, workspace);
    const found = await client.workspaces.search(workspace_id, {
      q: query,
      limit,
    });
    return { workspace_id, ...found };
  },
});
