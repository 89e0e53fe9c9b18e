import { defineCommand, Flag } from '../../input/command';
import { noMaskFlag } from '../plan/flags';
import type { SteerFlags } from './action';

export const steer = defineCommand('steer', {
  summary: 'Add a constraint to a run that is under way',
  examples: ['steer run-3f9a "The database schema must not change."'],
})
  .argument('<run>', "a run's id, or the start of one")
  .argument('[text...]', 'the constraint; or use --file or a pipe')
  .addOption(new Flag('-f, --file <path>', 'read the constraint from a file'))
  .addOption(noMaskFlag())
  .addHelpText(
    'after',
    '\nThe run plans again. What it had accepted no longer counts, and what it has used stays used.',
  )
  .action(async (run: string, words: string[], flags: SteerFlags) => {
    const { steerCommand } = await import('./action');
    await steerCommand(run, words, flags);
  });
