import {
  sessionStream,
  type Message,
  type Refusal,
  type Typed,
} from '@inquest/contracts';
import type { Logged } from '@inquest/rules/audit';
import {
  transition,
  type AnyDecider,
  type Decider,
} from '@inquest/rules/decider';
import { Clock } from './clock';
import type { Dice } from './dice';
import type { Weather } from './weather';

const SWEEP_AFTER_MS = 3000;

/** Stands in for the event store and the bus: appends are atomic, and delivery is anything but. */
export class World {
  readonly clock = new Clock();
  readonly log: Logged[] = [];
  /** The `messages` table. */
  readonly pending = new Set<Message>();
  /** Called after each append that had events, as a projection or a notice would be. */
  readonly watchers: ((kind: string, id: string, events: Typed[]) => void)[] =
    [];
  /** What a service adds to a message's command before it decides. */
  complete = (message: Message): Typed => message.command;
  private readonly streams = new Map<
    string,
    { state: unknown; version: number }
  >();

  constructor(
    readonly dice: Dice,
    readonly weather: Weather,
    private readonly deciders: AnyDecider[],
  ) {}

  state<State>(decider: Decider<State, Typed, Typed>, id: string): State {
    return (
      (this.streams.get(`${decider.stream.kind}/${id}`)?.state as
        State | undefined) ?? decider.initial(id)
    );
  }

  execute<Command extends Typed>(
    { stream }: Pick<Decider<unknown, Command, Typed>, 'stream'>,
    id: string,
    ...commands: NoInfer<Command>[]
  ): Refusal | undefined {
    const decider = this.deciders.find(
      (known) => known.stream.kind === stream.kind,
    );
    if (!decider)
      throw new Error(
        `The simulator has no decider for ${stream.kind} streams.`,
      );
    const next = transition(
      decider,
      this.state(decider, id),
      commands,
      this.clock.now,
    );
    if ('refusal' in next) return next.refusal;
    let { version } = this.streams.get(`${stream.kind}/${id}`) ?? {
      version: 0,
    };
    for (const event of next.events)
      this.log.push({
        kind: stream.kind,
        stream_id: id,
        version: ++version,
        event,
      });
    this.streams.set(`${stream.kind}/${id}`, { state: next.state, version });
    for (const message of next.messages) this.post(message);
    if (decider.isOver?.(next.state)) this.withdrawTimers(stream.kind, id);
    if (next.events.length > 0)
      for (const watcher of this.watchers)
        watcher(stream.kind, id, next.events);
    return undefined;
  }

  private post(message: Message): void {
    // A simulation is one run. The session that would start the next is outside it.
    if (message.to.kind === sessionStream.kind) return;
    this.pending.add(message);
    this.clock.after(message.delay_ms ?? 0, () => this.publish(message));
  }

  private withdrawTimers(kind: string, id: string): void {
    for (const message of this.pending) {
      if (
        message.delay_ms !== undefined &&
        message.to.kind === kind &&
        message.id === id
      )
        this.pending.delete(message);
    }
  }

  private publish(message: Message): void {
    if (!this.pending.has(message)) return;
    const { dice, weather } = this;
    const copies = dice.chance(weather.lose_message)
      ? 0
      : dice.chance(weather.duplicate_message)
        ? 2
        : 1;
    for (let copy = 0; copy < copies; copy++) {
      this.clock.after(
        dice.between(0, dice.chance(weather.delay_message) ? 20_000 : 5),
        () => this.handle(message),
      );
    }
    this.clock.after(SWEEP_AFTER_MS, () => this.publish(message));
  }

  /** Other handlers can run between gathering the facts and the append, and this one can die there. */
  private handle(message: Message): void {
    if (!this.pending.has(message)) return;
    const command = this.complete(message);
    if (this.dice.chance(this.weather.crash_handler)) return;
    this.clock.after(this.dice.between(0, 5), () => {
      if (this.pending.delete(message))
        this.execute({ stream: message.to }, message.id, command);
    });
  }
}
