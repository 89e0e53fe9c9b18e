import { defineCommand, Flag, workspaceFlag } from '../../input/command';
import { cursorFlag, limitFlag } from '../../input/page-flags';
import type { MemoryFlags } from './action';

export const memory = defineCommand('memory', {
  summary: 'List or forget the notes that runs have left in a workspace',
  examples: ['memory', 'memory --forget note-1-3f9a'],
})
  .addOption(workspaceFlag())
  .addOption(
    new Flag('--forget <note>', "a note's id, or the start of one").conflicts([
      'limit',
      'cursor',
    ]),
  )
  .addOption(limitFlag())
  .addOption(cursorFlag())
  .action(async (flags: MemoryFlags) => {
    const { memoryCommand } = await import('./action');
    await memoryCommand(flags);
  });
