import { defineCommand, type CommonFlags } from '../../input/command';

export const verify = defineCommand('verify', {
  summary: "Check a report's citations against today's files",
  examples: ['verify run-3f9a'],
})
  .argument('<run>', "a run's id, or the start of one")
  .addHelpText('after', '\nExits 3 if any citation is stale.')
  .action(async (run: string, flags: CommonFlags) => {
    const { verifyCommand } = await import('./action');
    await verifyCommand(run, flags);
  });
