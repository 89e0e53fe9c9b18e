import { defineCommand, workspaceFlag } from '../../input/command';

export const mcp = defineCommand('mcp', {
  summary: 'Serve both workflows as MCP tools, on stdin and stdout',
  examples: ['mcp --workspace ~/code/shop'],
})
  .addOption(workspaceFlag())
  .action(async (flags: { workspace?: string }) => {
    const { mcpCommand } = await import('./action');
    await mcpCommand(flags.workspace);
  });
