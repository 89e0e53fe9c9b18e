import { ChallengeBody, Name, type RunView } from '@inquest/contracts';
import type { z } from 'zod';
import { withAModel, workspaceIdsOf } from './host';
import { Include, sourcesOf } from './include';
import { awaitRun } from './run-outcome';
import { MoreWorkspaces, type Call } from './tool';

/** What every tool that starts a run takes. It names what it leaves out, so a new kind of evidence comes along. */
export const RunArguments = ChallengeBody.omit({
  workspace_id: true,
  more_workspace_ids: true,
  sources: true,
  models: true,
  limits: true,
  on_unknown: true,
  memory: true,
  capture: true,
  deliver_to: true,
  profile_id: true,
}).extend({
  model: Name.optional().describe('CONNECTION:MODEL. Default: as configured.'),
  budget: ChallengeBody.shape.budget.describe('"large" for a broad question.'),
  include: Include,
  more_workspaces: MoreWorkspaces,
});

type Settings = Omit<ChallengeBody, 'workspace_id'>;

export async function startAndAwait(
  { include, more_workspaces, ...asked }: z.infer<typeof RunArguments>,
  call: Call,
  start: (settings: Settings) => Promise<RunView>,
): Promise<object> {
  const more_workspace_ids = await workspaceIdsOf(
    call.host,
    call.client,
    more_workspaces,
  );
  const sources = await sourcesOf(include, call);
  const { id, warnings } = await withAModel(
    call.host,
    { ...asked, sources, more_workspace_ids },
    start,
  );
  return { ...(await awaitRun(id, call)), warnings };
}
