import type { ConfigView } from '@inquest/contracts';
import { workspaces } from '@inquest/rules/workspace';
import type { Folds } from '@inquest/service';

export const savedConfig = async (
  folds: Folds,
  workspace_id: string,
): Promise<ConfigView> =>
  (await folds.load(workspaces, workspace_id)).state.config;
