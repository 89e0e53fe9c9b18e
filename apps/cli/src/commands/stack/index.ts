import { defineCommand, Flag, type CommonFlags } from '../../input/command';
import type { UpFlags } from './action';

const action = () => import('./action');

export const up = defineCommand('up', {
  summary: 'Start the local stack (other commands do so too)',
  examples: ['up --json'],
})
  .addOption(new Flag('--split', 'give each service a process of its own'))
  .action(async (flags: UpFlags) => (await action()).upCommand(flags));

export const down = defineCommand('down', {
  summary: 'Stop the local stack, keeping its data',
  examples: ['down'],
}).action(async (flags: CommonFlags) => (await action()).downCommand(flags));
