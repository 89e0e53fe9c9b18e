import { addWorkspacesFlags, defineCommand, Flag } from '../../input/command';
import { wholeNumber } from '../../input/quantity';
import type { SearchFlags } from './action';

export const search = defineCommand('search', {
  summary: 'Rank the passages that agents would be given',
  examples: [
    'search how are sessions signed --limit 3',
    'search --history "POOL_SIZE = 2"',
  ],
})
  .argument('<query...>', 'a question, or names from the code')
  .addOption(
    new Flag(
      '--history',
      'find the commits that added or removed this exact text',
    ),
  )
  .addOption(
    new Flag('-n, --limit <n>', 'how many (default: 10)').argParser(
      wholeNumber({ min: 1, max: 100 }),
    ),
  )
  .action(async (words: string[], flags: SearchFlags) => {
    const { searchCommand } = await import('./action');
    await searchCommand(words.join(' ').trim(), flags);
  });

addWorkspacesFlags(search);
