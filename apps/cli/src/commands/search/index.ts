import { defineCommand, Flag, workspaceFlag } from '../../input/command';
import { wholeNumber } from '../../input/quantity';
import type { SearchFlags } from './action';

export const search = defineCommand('search', {
  summary: 'Rank the passages that agents would be given',
  examples: ['search how are sessions signed --limit 3'],
})
  .argument('<query...>', 'a question, or names from the code')
  .addOption(workspaceFlag())
  .addOption(
    new Flag('-n, --limit <n>', 'how many (default: 10)').argParser(
      wholeNumber({ min: 1, max: 100 }),
    ),
  )
  .action(async (words: string[], flags: SearchFlags) => {
    const { searchCommand } = await import('./action');
    await searchCommand(words.join(' ').trim(), flags);
  });
