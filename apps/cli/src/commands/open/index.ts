import { defineCommand, Flag } from '../../input/command';
import type { OpenFlags } from './action';

export const open = defineCommand('open', {
  summary: 'Show a run, an investigation or the list in the browser',
  examples: ['open', 'open run-3f9a', 'open --print'],
})
  .argument('[id]', 'an id, or the start of one')
  .addOption(new Flag('--print', 'only print the one-time link'))
  .action(async (id: string | undefined, flags: OpenFlags) => {
    const { openCommand } = await import('./action');
    await openCommand(id, flags);
  });
