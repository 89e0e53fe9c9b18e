import type {
  Dated,
  Message,
  Refusal,
  RefusalCode,
  StreamType,
  Typed,
} from '@inquest/contracts';

/** `messages` is for what must be sent but has no place in an event. */
export type Decision<Event> =
  { events: Event[]; messages?: Message[] } | { refusal: Refusal };

/** A stream's row in lists. */
export interface Listing {
  workspace_id?: string;
  session_id?: string;
  /** Whose it is, where that is not whoever caused its first event. */
  actor?: string;
  title: string;
  /** The whole text, for search. It is stored with the first event, so it must never change. */
  question?: string;
  status: string;
}

/** All the rules of one kind of stream. */
export interface Decider<State, Command extends Typed, Event extends Typed> {
  stream: StreamType<Command, Event>;
  initial(id: string): State;
  decide(state: State, command: Command, now: number): Decision<Event>;
  evolve(state: State, event: Dated<Event>): State;
  /** The messages that an event causes, given the state just after it. */
  react?(state: State, event: Event): Message[];
  list?(state: State): Listing;
  /** The command that usually finds its stream empty, so that it is first tried without a load. */
  opens?: Command['type'];
  /** Once true, the stream's timers are withdrawn. */
  isOver?(state: State): boolean;
  /** Such an event withdraws the timers that were set before it. */
  replacesTimers?(event: Event): boolean;
}

/** For code that folds or lists streams of any kind. */
export type AnyDecider<State = unknown> = Decider<State, Typed, Typed>;

export const unchanged: Decision<never> = { events: [] };

export const emit = <const Event>(...events: Event[]): Decision<Event> => ({
  events,
});

export const refuse = (
  code: RefusalCode,
  message: string,
  field?: string,
): Decision<never> => ({
  refusal: { code, message, field },
});

export interface Transition<State, Event> {
  state: State;
  events: Dated<Event>[];
  messages: Message[];
}

/** What the commands lead to, in order. If one is refused, none has any effect. */
export function transition<State, Command extends Typed, Event extends Typed>(
  decider: Decider<State, Command, Event>,
  state: State,
  commands: readonly Command[],
  now: number,
): Transition<State, Event> | { refusal: Refusal } {
  const events: Dated<Event>[] = [];
  const messages: Message[] = [];
  for (const command of commands) {
    const decision = decider.decide(state, command, now);
    if ('refusal' in decision) return decision;
    for (const event of decision.events) {
      const dated = { ...event, at: now };
      state = decider.evolve(state, dated);
      events.push(dated);
      messages.push(...(decider.react?.(state, event) ?? []));
    }
    messages.push(...(decision.messages ?? []));
  }
  return { state, events, messages };
}
