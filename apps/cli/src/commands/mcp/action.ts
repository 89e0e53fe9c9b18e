import { createMcpServer } from '@inquest/mcp';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { wrongUsage } from '../../exit';
import { connect, profileId, workspaceId } from '../../gateway/connect';
import { absolutePath, causeOf } from '../../input/path';
import { attachFiles } from '../thinkdeep/files';
import { uploadOnce } from './uploads';

export async function mcpCommand(workspace?: string) {
  if (workspace) enter(workspace);
  const server = createMcpServer({
    // For each call, since the local stack stops itself when it is idle.
    connect,
    currentWorkspace: (client) => workspaceId(client, workspace && '.'),
    locate: absolutePath,
    attachFiles,
    upload: uploadOnce,
    profileId,
    default_model: process.env.INQUEST_MODEL?.trim(),
    assistant_model: process.env.INQUEST_ASSISTANT_MODEL?.trim() || undefined,
  });
  process.stdin.once('end', () => void server.close());
  await server.connect(new StdioServerTransport());
}

/** A client may start the server anywhere, and a call's paths are relative to the workspace. */
function enter(folder: string): void {
  try {
    process.chdir(absolutePath(folder));
  } catch (error) {
    throw wrongUsage(
      `--workspace ${folder} cannot be used: ${causeOf(error) ?? String(error)}.`,
    );
  }
}
