import { defineCommand, Flag, type CommonFlags } from '../../input/command';
import type { DoctorFlags, UpFlags } from './action';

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

export const doctor = defineCommand('doctor', {
  summary: 'Check the set-up, and say how to mend it',
  examples: ['doctor', 'doctor --model ollama:llama3:8b'],
})
  .addOption(
    new Flag(
      '--model <name>',
      'also send this model one tiny request with a tool call',
    ),
  )
  .action(async (flags: DoctorFlags) => (await action()).doctorCommand(flags));
