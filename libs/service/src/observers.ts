import type { Dated, Message, Typed } from '@inquest/contracts';
import type { Decider } from '@inquest/rules/decider';
import { Injectable, OnApplicationShutdown } from '@nestjs/common';
import { ServiceContext } from './context';

/** Follows one kind of stream for telemetry. Nothing that must happen belongs in one. */
export interface Observer<State, Event> {
  /** The parent span for a message that the stream sends. Default: that of the work in hand. */
  parentOf?(message: Message, state: State, first_traceparent: string): string;
  /** Called after the commit, in the process that made it. */
  appended(state: State, events: Dated<Event>[]): void | Promise<void>;
}

/** Lets spans and metrics come from events, so that rules and handlers need not mention them. */
@Injectable()
export class Observers implements OnApplicationShutdown {
  private readonly byKind = new Map<string, Observer<unknown, Typed>>();
  private readonly working = new Set<Promise<void>>();

  constructor(private readonly context: ServiceContext) {}

  add<State, Command extends Typed, Event extends Typed>(
    decider: Decider<State, Command, Event>,
    observer: Observer<State, Event>,
  ): void {
    this.byKind.set(decider.stream.kind, observer);
  }

  parentOf(
    kind: string,
    message: Message,
    state: unknown,
    first_traceparent: string,
  ): string | undefined {
    return this.byKind.get(kind)?.parentOf?.(message, state, first_traceparent);
  }

  /** Nobody waits for an observer, or hears of its failure. */
  tell(kind: string, state: unknown, events: Dated<Typed>[]): void {
    const observer = this.byKind.get(kind);
    if (!observer) return;
    const work = Promise.resolve()
      .then(() => observer.appended(state, events))
      .catch((error: unknown) =>
        this.context.log.warn({ err: error }, 'Recording telemetry failed'),
      )
      .finally(() => this.working.delete(work));
    this.working.add(work);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.working);
  }
}
