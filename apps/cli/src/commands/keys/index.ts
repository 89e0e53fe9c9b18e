import { ACCESS_SCOPES, MAX_DAILY_TOKENS } from '@inquest/contracts';
import { Argument } from 'commander';
import { defineCommand, Flag } from '../../input/command';
import { wholeNumber } from '../../input/quantity';
import type { KeysAction, KeysFlags } from './action';

export const keys = defineCommand('keys', {
  summary: 'List, create and revoke API keys',
  examples: [
    'keys create ci --workspace . --daily-tokens 2m',
    'keys create dashboard --scope read',
    'keys revoke ci',
  ],
})
  .addArgument(
    new Argument('[action]')
      .choices(['list', 'create', 'revoke'])
      .default('list'),
  )
  .argument('[name]', 'of the key to create or revoke')
  .addOption(
    new Flag('--scope <name>', 'what it may do; write unless given').oneOf(
      ACCESS_SCOPES,
    ),
  )
  .addOption(
    new Flag(
      '-w, --workspace <dir|id>',
      'restrict it to this one; repeat for more (default: all)',
    ).argParser((next, earlier: string[] = []) => [...earlier, next]),
  )
  .addOption(
    new Flag('--daily-tokens <n>', 'its allowance (default: none)').argParser(
      wholeNumber({ min: 0, max: MAX_DAILY_TOKENS }),
    ),
  )
  .action(
    async (action: KeysAction, name: string | undefined, flags: KeysFlags) => {
      const { keysCommand } = await import('./action');
      await keysCommand(action, name, flags);
    },
  );
