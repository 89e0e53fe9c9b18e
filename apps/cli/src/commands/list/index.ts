import { MAX_PAGE_ITEMS } from '../../gateway/pages';
import { defineCommand, Flag } from '../../input/command';
import { wholeNumber } from '../../input/quantity';
import type { ListFlags } from './action';

export const list = defineCommand('list', {
  summary: 'List runs and investigations, newest first',
  examples: ['list --limit 5'],
})
  .addOption(
    new Flag('-n, --limit <n>', 'how many (default: 50)').argParser(
      wholeNumber({ min: 1, max: MAX_PAGE_ITEMS }),
    ),
  )
  .addOption(new Flag('--cursor <cursor>', 'go on where a listing stopped'))
  .action(async (flags: ListFlags) => {
    const { listCommand } = await import('./action');
    await listCommand(flags);
  });
