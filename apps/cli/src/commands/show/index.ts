import { defineCommand, Flag, formatFlag } from '../../input/command';
import { streamVersion } from '../../input/quantity';
import type { ShowFlags } from './flags';

export const show = defineCommand('show', {
  summary: 'Show a run or an investigation',
  examples: [
    'show run-3f9a',
    'show run-3f9a --at 12',
    'show thinkdeep-7c21 --format markdown',
  ],
})
  .argument('<id>', 'an id, or the start of one')
  .addOption(
    new Flag('--at <version>', 'as it stood after this event').argParser(
      streamVersion,
    ),
  )
  .addOption(formatFlag())
  .action(async (id: string, flags: ShowFlags) => {
    const { showCommand } = await import('./action');
    await showCommand(id, flags);
  });
