import {
  addWorkspacesFlags,
  defineCommand,
  formatFlag,
} from '../../input/command';
import {
  addStartFlags,
  detachFlag,
  sessionFlag,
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
  .addOption(sessionFlag())
  .addOption(detachFlag())
  .addOption(strictFlag())
  .action(async (run: string, words: string[], flags: PlanFlags) => {
    const { startRun } = await import('../plan/start');
    await startRun(words, flags, run);
  });

addWorkspacesFlags(ask);
addStartFlags(ask, ['continue']);
