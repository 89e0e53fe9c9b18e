import { defineCommand } from '../../input/command';
import { cursorFlag, limitFlag } from '../../input/page-flags';
import type { ListFlags } from './action';

export const list = defineCommand('list', {
  summary: 'List runs and investigations, newest first',
  examples: ['list --limit 5'],
})
  .addOption(limitFlag())
  .addOption(cursorFlag())
  .action(async (flags: ListFlags) => {
    const { listCommand } = await import('./action');
    await listCommand(flags);
  });
