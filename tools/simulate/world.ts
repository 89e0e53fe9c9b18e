import {
  sessionStream,
  type Dated,
  type Message,
  type Refusal,
  type StreamType,
  type Typed,
} from '@inquest/contracts';
import { attempts } from '@inquest/rules/attempt';
import type { Logged } from '@inquest/rules/audit';
import { budgets } from '@inquest/rules/budget';
import {
  transition,
  type AnyDecider,
  type Decider,
} from '@inquest/rules/decider';
import { deliveries } from '@inquest/rules/delivery';
import { memories } from '@inquest/rules/memory';
import { runs } from '@inquest/rules/run';
import { Clock } from './clock';
import type { Dice } from './dice';
import type { Weather } from './weather';

const SWEEP_AFTER_MS = 3000;
const MIDNIGHT = 86_400_000;
const DECIDERS: AnyDecider[] = [runs, attempts, budgets, deliveries, memories];

type Watcher<Event extends Typed> = (
  id: string,
  events: Dated<Event>[],
) => void;

/** Stands in for the event store and the bus: appends are atomic, and delivery is anything but. */
export class World {
  readonly clock: Clock;
  readonly log: Logged[] = [];
  /** The log again, run by run. */
  readonly scopes = new Map<string, Logged[]>();
  /** The `messages` table. */
  readonly pending = new Set<Message>();
  /** What a service adds to a message's command before it decides. */
  complete = (message: Message): Typed => message.command;
  private readonly watchers: { kind: string; watcher: Watcher<never> }[] = [];
  private readonly streams = new Map<
    string,
    { state: unknown; version: number }
  >();

  constructor(
    readonly dice: Dice,
    readonly weather: Weather,
  ) {
    // Some runs last into a new day, and so into a new allowance.
    this.clock = new Clock(MIDNIGHT - dice.between(0, 240_000));
  }

  /** Called after each append that had events, as a projection or a notice would be. */
  watch<Event extends Typed>(
    { kind }: StreamType<Typed, Event>,
    watcher: Watcher<Event>,
  ): void {
    this.watchers.push({ kind, watcher });
  }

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
    const decider = DECIDERS.find((known) => known.stream.kind === stream.kind);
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
    const entries = next.events.map((event) => ({
      kind: stream.kind,
      stream_id: id,
      version: ++version,
      event,
    }));
    const scope = this.scopes.get(stream.scopeOf(id)) ?? [];
    this.scopes.set(stream.scopeOf(id), scope);
    scope.push(...entries);
    this.log.push(...entries);
    this.streams.set(`${stream.kind}/${id}`, { state: next.state, version });
    if (next.events.some((event) => decider.replacesTimers?.(event)))
      this.withdrawTimers(stream.kind, id);
    for (const message of next.messages) this.post(message);
    if (decider.isOver?.(next.state)) this.withdrawTimers(stream.kind, id);
    if (next.events.length > 0)
      for (const { kind, watcher } of this.watchers)
        if (kind === stream.kind) watcher(id, next.events as never);
    return undefined;
  }

  /** The inbox's check: a message that has no row was handled already. */
  isDuplicate(message: Message): boolean {
    return !this.pending.has(message);
  }

  private post(message: Message): void {
    // The session that would start a run's successor is outside the simulation.
    if (message.to.kind === sessionStream.kind) return;
    this.pending.add(message);
    const { clock, dice, weather } = this;
    clock.after(message.delay_ms ?? 0, () => this.publish(message));
    if (
      message.command.type === 'RecordRound' &&
      dice.chance(weather.repeat_result)
    )
      clock.after(dice.between(0, 10_000), () => this.post({ ...message }));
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
    if (this.isDuplicate(message)) return;
    const command = this.complete(message);
    if (this.dice.chance(this.weather.crash_handler)) return;
    this.clock.after(this.dice.between(0, 5), () => {
      if (this.isDuplicate(message)) return;
      this.pending.delete(message);
      this.execute({ stream: message.to }, message.id, command);
    });
  }
}
