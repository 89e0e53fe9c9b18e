import { defineCommand, Flag } from '../../input/command';
import type { DeliveriesFlags } from './action';

export const deliveries = defineCommand('deliveries', {
  summary: "Show where a run's report was sent, and send it again",
  examples: ['deliveries run-3f9a', 'deliveries run-3f9a --retry'],
})
  .argument('<run>', "a run's id, or the start of one")
  .addOption(new Flag('--retry', 'send again, now, what has failed to arrive'))
  .action(async (run: string, flags: DeliveriesFlags) => {
    const { deliveriesCommand } = await import('./action');
    await deliveriesCommand(run, flags);
  });
