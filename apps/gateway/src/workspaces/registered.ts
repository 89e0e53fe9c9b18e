import { Refused } from '@inquest/contracts';
import { workspaces } from '@inquest/rules/workspace';
import type { Folds } from '@inquest/service';

export const noSuchWorkspace = (id: string): string =>
  `There is no workspace ${id}. GET /v1/workspaces lists them.`;

/** The workspace that a route's `:id` names. */
export async function loadWorkspace(folds: Folds, id: string) {
  const { registered, config, draft } = (await folds.load(workspaces, id))
    .state;
  if (registered) return { ...registered, config, draft };
  throw new Refused({ code: 'not_found', message: noSuchWorkspace(id) });
}
