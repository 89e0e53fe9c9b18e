import { MAX_PAGE_ITEMS } from '../../gateway/pages';
import { defineCommand, Flag, workspaceFlag } from '../../input/command';
import { wholeNumber } from '../../input/quantity';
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
  .addOption(
    new Flag('-n, --limit <n>', 'how many (default: 50)').argParser(
      wholeNumber({ min: 1, max: MAX_PAGE_ITEMS }),
    ),
  )
  .addOption(new Flag('--cursor <cursor>', 'go on where a listing stopped'))
  .action(async (flags: MemoryFlags) => {
    const { memoryCommand } = await import('./action');
    await memoryCommand(flags);
  });
