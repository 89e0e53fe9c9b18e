import { defineCommand, Flag } from '../../input/command';
import { wholeNumber } from '../../input/quantity';
import type { ForkFlags } from './action';

export const fork = defineCommand('fork', {
  summary: 'Copy an investigation up to a step, to try another line',
  examples: ['fork thinkdeep-7c21 --at-step 2'],
})
  .argument('<id>', 'an id, or the start of one')
  .addOption(
    new Flag('--at-step <n>', 'the last step to copy')
      .argParser(wholeNumber({ min: 1, max: 2 ** 31 - 1 }))
      .makeOptionMandatory(),
  )
  .action(async (id: string, flags: ForkFlags) => {
    const { forkCommand } = await import('./action');
    await forkCommand(id, flags);
  });
