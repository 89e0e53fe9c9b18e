import type { InquestClient } from '@inquest/client';
import { profileId, remoteUrl } from '../../gateway/connect';
import { uploadIncluded } from '../../gateway/upload';
import { pushedCommit, register, registerMore } from '../../gateway/workspace';
import type { Included } from '../../input/files';
import type { PlanFlags } from './flags';
import { settingsOf } from './settings';

/** The settings and evidence that the flags name, for any command that starts a run. It registers and uploads. */
export async function requestOf(
  client: InquestClient,
  flags: PlanFlags,
  included: Included[],
  usual_workspace_id?: string,
) {
  const [{ id: workspace_id, clone }, profile_id] = await Promise.all([
    usual_workspace_id && !flags.workspaces
      ? { id: usual_workspace_id, clone: undefined }
      : register(client, flags.workspaces?.[0] ?? {}, !!remoteUrl),
    profileId(),
  ]);
  return {
    ...settingsOf(flags),
    workspace_id,
    profile_id,
    ref: flags.ref ?? (clone && (await pushedCommit(clone))),
    more_workspace_ids: await registerMore(client, flags),
    sources: await uploadIncluded(client, included),
  };
}
