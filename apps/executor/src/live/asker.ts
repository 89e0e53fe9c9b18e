import { currentPrincipal } from '@inquest/access';
import type { WorkspaceRef } from '@inquest/contracts';
import type { Asker } from '@inquest/live';

/** Work with no caller behind it has only what its workspace has. */
export function askerIn(workspace?: WorkspaceRef): Asker {
  const principal = currentPrincipal();
  return { workspace, is_restricted: !principal || !!principal.workspace_ids };
}
