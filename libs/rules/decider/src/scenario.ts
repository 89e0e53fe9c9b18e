import { Refused, type Typed } from '@inquest/contracts';
import { transition, type Decider } from './decider';

/** A stream in memory, for tests of its rules. */
export function scenario<State, Command extends Typed, Event extends Typed>(
  decider: Decider<State, Command, Event>,
  id: string,
  ...given: Command[]
) {
  const stream = {
    state: decider.initial(id),
    now: 0,
    /** Decides the commands, and gives the events and the commands that they cause. */
    when(...commands: Command[]) {
      const next = transition(decider, stream.state, commands, stream.now);
      if ('refusal' in next) throw new Refused(next.refusal);
      stream.state = next.state;
      return {
        events: next.events,
        types: next.events.map(({ type }) => type),
        sent: next.messages.map(({ command }) => command),
      };
    },
  };
  stream.when(...given);
  return stream;
}
