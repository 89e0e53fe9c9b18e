import {
  addWorkspacesFlags,
  defineCommand,
  Flag,
  formatFlag,
} from '../../input/command';
import {
  detachFlag,
  START_FLAGS,
  strictFlag,
  type PlanFlags,
} from '../plan/flags';

export const ask = defineCommand('ask', {
  summary:
    'Follow up on a run, with tools and from its sources, claims and models',
  examples: ['ask run-3f2a "When did that timeout change, and why?"'],
})
  .argument('<run>', "a run that has ended: its id, or the id's start")
  .argument('[question...]', 'what to find out next; or use --file or a pipe')
  .addOption(formatFlag())
  .addOption(
    new Flag('--session <name>', 'a conversation (default: a new one)'),
  )
  .addOption(detachFlag())
  .addOption(strictFlag())
  .action(async (run: string, words: string[], flags: PlanFlags) => {
    const { startRun } = await import('../plan/start');
    await startRun(words, flags, run);
  });

addWorkspacesFlags(ask);

for (const [heading, flags] of Object.entries(START_FLAGS))
  for (const flag of flags)
    if (flag.name() !== 'continue') ask.addOption(flag.helpGroup(heading));
