import { defineCommand, Flag } from '../../input/command';
import type { DoctorFlags } from './action';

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
  .action(async (flags: DoctorFlags) => {
    const { doctorCommand } = await import('./action');
    await doctorCommand(flags);
  });
