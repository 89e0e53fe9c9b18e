import { defineCommand, Flag } from '../../input/command';
import type { EventsFlags } from './action';

export const events = defineCommand('events', {
  summary: 'Print the event log of a run or an investigation',
  examples: ['events run-3f9a --follow'],
})
  .argument('<id>', 'an id, or the start of one')
  .addOption(
    new Flag(
      '-f, --follow',
      'stay until it ends; --json gives an event a line',
    ),
  )
  .action(async (id: string, flags: EventsFlags) => {
    const { eventsCommand } = await import('./action');
    await eventsCommand(id, flags);
  });
