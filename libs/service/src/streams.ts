import { currentIdentity } from '@inquest/access';
import { Bus, type Envelope } from '@inquest/bus';
import {
  IDEMPOTENCY_MISMATCH,
  Refused,
  unlessDeleted,
  type CommandInput,
  type Idempotency,
  type Message,
  type Refusal,
  type Typed,
} from '@inquest/contracts';
import { EventStore, type Append, type Projection } from '@inquest/event-store';
import {
  transition,
  type Decider,
  type Transition,
} from '@inquest/rules/decider';
import { currentTrace } from '@inquest/telemetry';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { OwnershipCheck } from './access/ownership-check';
import { Quotas } from './access/quotas';
import { ServiceContext } from './context';
import { Folds, topicOf, type Folded } from './folds';
import { KeyedMutex } from './keyed-mutex';
import { Observers } from './observers';

const MAX_CONFLICTS = 50;

/** A decider as its owner runs it, with any table that the owner derives from its events. */
export interface Owned<
  State,
  Command extends Typed,
  Event extends Typed,
> extends Decider<State, Command, Event> {
  project?(state: State, events: Event[]): Projection | undefined;
}

interface Cause {
  handled_id?: string;
  idempotency?: Idempotency;
}

/** The shell around every decider: load, decide, append, and on a conflict all three again. */
@Injectable()
export class Streams {
  /** Only spares this replica conflicts with itself. The version check is what keeps order. */
  private readonly mutex = new KeyedMutex();

  constructor(
    private readonly context: ServiceContext,
    private readonly store: EventStore,
    private readonly folds: Folds,
    private readonly ownership: OwnershipCheck,
    private readonly quotas: Quotas,
    private readonly bus: Bus,
    private readonly observers: Observers,
  ) {}

  /** Decides the commands for a caller who is waiting, all or none, and throws a refusal. */
  async execute<State, Command extends Typed, Event extends Typed>(
    decider: Owned<State, Command, Event>,
    id: string,
    commands: NoInfer<Command | Command[]>,
    idempotency?: Idempotency,
  ): Promise<Folded<State>> {
    const result = await this.decide(
      decider,
      id,
      Array.isArray(commands) ? commands : [commands],
      { idempotency },
    );
    if ('refusal' in result) throw new Refused(result.refusal);
    return result;
  }

  /** Answers a `commandCall`. */
  async answer<State, Command extends Typed, Event extends Typed>(
    decider: Owned<State, Command, Event>,
    { id, command, idempotency }: CommandInput<NoInfer<Command>>,
  ): Promise<{ version: number }> {
    const { version } = await this.execute(decider, id, command, idempotency);
    return { version };
  }

  /** Handles a stored message exactly once, however often it arrives. A refusal also handles it. */
  async receive<State, Command extends Typed, Event extends Typed>(
    decider: Owned<State, Command, Event>,
    { id, stream_id, command }: Envelope<NoInfer<Command>>,
  ): Promise<void> {
    const result = await this.decide(decider, stream_id, [command], {
      handled_id: id,
    }).catch(unlessDeleted);
    if (result && 'refusal' in result)
      this.context.log.warn(
        { stream_id, ...result.refusal },
        `${command.type} was refused`,
      );
  }

  /** Whether the key's command has had its effect. Refuses a key that came with another request. */
  async isRepeat(idempotency: Idempotency | undefined): Promise<boolean> {
    const fingerprint =
      idempotency && (await this.store.fingerprintOf(idempotency.key));
    if (fingerprint === undefined || fingerprint === idempotency?.fingerprint)
      return fingerprint !== undefined;
    throw new Refused(IDEMPOTENCY_MISMATCH);
  }

  private decide<State, Command extends Typed, Event extends Typed>(
    decider: Owned<State, Command, Event>,
    id: string,
    commands: Command[],
    cause: Cause,
  ): Promise<Folded<State> | { refusal: Refusal }> {
    const { stream } = decider;
    if (stream.owner !== this.context.name)
      throw new Error(
        `Only ${stream.owner} appends to ${stream.kind} streams.`,
      );
    return this.mutex.run(topicOf(stream, id), async () => {
      await this.ownership.requireStream(stream.kind, id);
      const empty: Folded<State> = { state: decider.initial(id), version: 0 };
      let folded =
        this.folds.cached(decider, id) ??
        (commands[0]?.type === decider.opens
          ? empty
          : await this.folds.load(decider, id));
      for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
        if (await this.isRepeat(cause.idempotency))
          return this.folds.load(decider, id);
        const next = transition(decider, folded.state, commands, Date.now());
        const { first_traceparent = currentTrace().traceparent } = folded;
        const change = changeFor(
          decider,
          id,
          folded.version,
          next,
          cause,
          (message, state) =>
            this.observers.parentOf(
              stream.kind,
              message,
              state,
              first_traceparent,
            ),
        );
        await this.quotas.admit(change);
        const appended = await this.store.append(change);
        if (appended === 'duplicate') return folded;
        if (appended === 'appended')
          return 'refusal' in next
            ? next
            : this.announce(decider, next.state, change, first_traceparent);
        folded = await this.folds.load(decider, id);
      }
      throw new Refused({
        code: 'unavailable',
        message: `${stream.kind} ${id} is too busy. Try again.`,
      });
    });
  }

  private announce<State>(
    decider: Decider<State, Typed, Typed>,
    state: State,
    change: Append,
    first_traceparent: string,
  ): Folded<State> {
    const folded = {
      state,
      version: change.expected_version + change.events.length,
      first_traceparent,
    };
    this.folds.remember(decider, change.id, folded);
    for (const message of change.messages) {
      if (message.delay_ms !== undefined) continue;
      const { message_id, to, id, command, traceparent } = message;
      this.bus.publish(
        to.owner,
        { id: message_id, kind: to.kind, stream_id: id, command, traceparent },
        0,
      );
    }
    if (change.events.length > 0) {
      this.bus.notify(
        topicOf(decider.stream, change.id),
        change.listing?.status,
      );
      this.observers.tell(decider.stream.kind, state, change.events);
    }
    return folded;
  }
}

/** A refusal is appended too, as nothing: that shows it was decided on the latest state. */
function changeFor<State, Event extends Typed>(
  decider: Owned<State, Typed, Event>,
  id: string,
  expected_version: number,
  next: Transition<State, Event> | { refusal: Refusal },
  { handled_id, idempotency }: Cause,
  parentOf: (message: Message, state: State) => string | undefined,
): Append {
  const nothing = {
    stream: decider.stream,
    id,
    expected_version,
    provenance: {
      actor: currentIdentity().actor,
      traceparent: currentTrace().traceparent,
    },
    handled_id,
    events: [],
    messages: [],
  };
  if ('refusal' in next) return nothing;
  const { state, events } = next;
  const isOver = decider.isOver?.(state) ?? false;
  const messages = next.messages.filter(
    (message) =>
      !(isOver && message.delay_ms !== undefined && message.id === id),
  );
  return {
    ...nothing,
    idempotency,
    events,
    messages: messages.map((message) => ({
      ...message,
      message_id: randomUUID(),
      traceparent: parentOf(message, state) ?? nothing.provenance.traceparent,
    })),
    ...(events.length > 0 && {
      listing: decider.list?.(state),
      projection: decider.project?.(state, events),
      withdraw_timers:
        isOver || events.some((event) => decider.replacesTimers?.(event)),
    }),
  };
}
