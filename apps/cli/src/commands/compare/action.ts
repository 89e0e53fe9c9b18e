import { InquestError, type InquestClient } from '@inquest/client';
import { workspaceId } from '../../gateway/connect';
import { connectWithData } from '../../gateway/data';
import { comparisonView } from '../../incidents/comparison-view';
import type { DataFlags } from '../../input/data-flags';
import { notify, present } from '../../terminal/screen';

export interface CompareFlags extends DataFlags {
  onset?: string;
  workspace?: string;
}

export async function compareCommand(flags: CompareFlags) {
  const { client, request } = await connectWithData(flags);
  const workspace_id = request.run_id
    ? undefined
    : await commitsFrom(client, flags.workspace);
  const comparison = await client.tables.compare({
    ...request,
    workspace_id,
    onset: flags.onset,
  });
  present(comparison, comparisonView, flags);
  for (const note of comparison.notes) notify(`warning: ${note}`);
}

/** The logs can be compared from a folder that the executor cannot read. */
async function commitsFrom(client: InquestClient, folder?: string) {
  try {
    return await workspaceId(client, folder);
  } catch (error) {
    if (folder !== undefined || !(error instanceof InquestError)) throw error;
    notify(`No commits are listed. ${error.message}`);
    return undefined;
  }
}
