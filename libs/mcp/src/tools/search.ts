import { looseInteger, UserText } from '@inquest/contracts';
import { z } from 'zod';
import { workspaceIdOf, workspaceIdsOf } from '../host';
import { defineTool, MoreWorkspaces, Workspace } from '../tool';

export const search = defineTool({
  name: 'search',
  description:
    "Rank a codebase's passages for a question, or for names from the code. It uses no model.",
  annotations: { readOnlyHint: true },
  input: z.strictObject({
    query: UserText,
    workspace: Workspace,
    more_workspaces: MoreWorkspaces,
    history: z
      .boolean()
      .optional()
      .describe('Find the commits that added or removed this exact text.'),
    limit: looseInteger(1, 100).optional().describe('Default: 10.'),
  }),
  async run(
    { query, workspace, more_workspaces, history, limit },
    { host, client },
  ) {
    const workspace_id = await workspaceIdOf(host, client, workspace);
    const options = {
      limit,
      more_workspace_ids: await workspaceIdsOf(host, client, more_workspaces),
    };
    const found = await (history
      ? client.workspaces.searchHistory(workspace_id, {
          history: query,
          ...options,
        })
      : client.workspaces.search(workspace_id, { q: query, ...options }));
    return { workspace_id, ...found };
  },
});
