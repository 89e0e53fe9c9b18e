import { Refused, type WorkspaceRef } from '@inquest/contracts';
import { workspaces } from '@inquest/rules/workspace';
import type { Folds } from '@inquest/service';

/** The workspace that a request's `workspace_id` names. */
export async function registeredWorkspace(
  folds: Folds,
  id: string,
): Promise<WorkspaceRef> {
  const { registered } = (await folds.load(workspaces, id)).state;
  if (registered) return registered.ref;
  throw new Refused({
    code: 'workspace_missing',
    field: 'workspace_id',
    message: `There is no workspace ${id}. Register one with POST /v1/workspaces.`,
  });
}
