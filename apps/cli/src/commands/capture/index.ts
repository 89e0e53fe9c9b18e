import { defineCommand, type CommonFlags } from '../../input/command';

export const capture = defineCommand('capture', {
  summary: 'Read what a job of a run with --capture sent and received',
  examples: ['capture run-3f9a', 'capture run-3f9a J2 --json'],
})
  .argument('<run>', "a run's id, or the start of one")
  .argument('[job]', 'such as J2, or memory; without one, the jobs are listed')
  .action(async (run: string, job: string | undefined, flags: CommonFlags) => {
    const { captureCommand } = await import('./action');
    await captureCommand(run, job, flags);
  });
