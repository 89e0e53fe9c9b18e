import { defineCommand, Flag } from '../../input/command';
import { dataFlags, onsetFlag } from '../../input/data-flags';
import type { CompareFlags } from './action';

export const compare = defineCommand('compare', {
  summary: 'Show what changed around a time, and in which service',
  examples: [
    'compare --onset 2026-01-05T14:00Z --include logs/ traces.json',
    'compare --onset 15:00 --timezone Europe/Berlin --include app.log',
    'compare --run run-3f2a',
  ],
})
  .addOption(onsetFlag())
  .addOption(
    new Flag(
      '-w, --workspace <dir>',
      'whose commits to list (default: this folder)',
    ),
  )
  .action(async (flags: CompareFlags) => {
    const { compareCommand } = await import('./action');
    await compareCommand(flags);
  });

for (const flag of dataFlags()) compare.addOption(flag);
