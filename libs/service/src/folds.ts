import { Bus } from '@inquest/bus';
import type { StreamType } from '@inquest/contracts';
import { EventStore } from '@inquest/event-store';
import type { AnyDecider } from '@inquest/rules/decider';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { OwnershipCheck } from './access/ownership-check';

const CACHED_STREAMS = 500;
const CACHED_FOR_MS = 5 * 60_000;
/** A notice can be lost, so a watcher also looks by itself. */
const LOOK_EVERY_MS = 2000;

export interface Folded<State> {
  state: State;
  /** 0 for a stream with no events. */
  version: number;
  /** That of the stream's first event. */
  first_traceparent?: string;
}

export const topicOf = (stream: StreamType, id: string): string =>
  `${stream.kind}/${id}`;

/** Reads any stream's state, whichever service owns it. */
@Injectable()
export class Folds {
  private readonly cache = new LRUCache<string, Folded<unknown>>({
    max: CACHED_STREAMS,
    ttl: CACHED_FOR_MS,
  });

  constructor(
    private readonly store: EventStore,
    private readonly bus: Bus,
    private readonly ownership: OwnershipCheck,
  ) {}

  /** The state with every event committed so far. */
  async load<State>(
    decider: AnyDecider<State>,
    id: string,
  ): Promise<Folded<State>> {
    const known = (await this.stillKnown(decider, id)) ?? {
      state: decider.initial(id),
      version: 0,
    };
    const folded = await this.fold(decider, id, known);
    this.remember(decider, id, folded);
    return folded;
  }

  /** The state as it stood at a version, or the latest if there is no such version yet. */
  loadAt<State>(
    decider: AnyDecider<State>,
    id: string,
    version: number,
  ): Promise<Folded<State>> {
    return this.fold(
      decider,
      id,
      { state: decider.initial(id), version: 0 },
      version,
    );
  }

  /** The first state that passes the test, or the state as it stands when the signal comes. */
  async waitFor<State>(
    decider: AnyDecider<State>,
    id: string,
    test: (state: State) => boolean,
    signal: AbortSignal,
    dull_status?: string,
  ): Promise<Folded<State>> {
    for await (const _ of this.changes(
      decider.stream,
      id,
      signal,
      dull_status,
    )) {
      const folded = await this.load(decider, id);
      if (test(folded.state)) return folded;
    }
    return this.load(decider, id);
  }

  /**
   * Yields at once, and then whenever the stream may have changed, until the signal. Changes that
   * leave it listed under `dull_status` are not worth waking for.
   */
  async *changes(
    stream: StreamType,
    id: string,
    signal: AbortSignal,
    dull_status?: string,
  ): AsyncGenerator<void> {
    let wake = () => {};
    const nudge = () => wake();
    const unlisten = this.bus.listen(
      topicOf(stream, id),
      (status) => status === dull_status || nudge(),
    );
    const timer = setInterval(nudge, LOOK_EVERY_MS);
    signal.addEventListener('abort', nudge);
    try {
      await this.bus.flush();
      while (!signal.aborted) {
        const woken = new Promise<void>((resolve) => (wake = resolve));
        yield;
        await woken;
      }
    } finally {
      signal.removeEventListener('abort', nudge);
      clearInterval(timer);
      unlisten();
    }
  }

  /** May be out of date. An append checks the version, so deciding from it is safe. */
  cached<State>(
    decider: AnyDecider<State>,
    id: string,
  ): Folded<State> | undefined {
    // A stream that has begun again may reach the same version with other events.
    return decider.stream.erasable ? undefined : this.entry(decider, id);
  }

  remember<State>(
    decider: AnyDecider<State>,
    id: string,
    folded: Folded<State>,
  ): void {
    if (folded.version > (this.entry(decider, id)?.version ?? 0))
      this.cache.set(topicOf(decider.stream, id), folded);
  }

  private entry<State>(decider: AnyDecider<State>, id: string) {
    return this.cache.get(topicOf(decider.stream, id)) as
      Folded<State> | undefined;
  }

  /** The cached fold, unless it is of a stream that has been erased since. */
  private async stillKnown<State>(decider: AnyDecider<State>, id: string) {
    const { stream } = decider;
    const known = this.entry(decider, id);
    if (!known || !stream.erasable) return known;
    const [first] = await this.store.read(stream, id, { limit: 1 });
    if (first?.traceparent === known.first_traceparent) return known;
    this.cache.delete(topicOf(stream, id));
    return undefined;
  }

  private async fold<State>(
    decider: AnyDecider<State>,
    id: string,
    from: Folded<State>,
    limit?: number,
  ) {
    const recorded = await this.store.read(decider.stream, id, {
      after: from.version,
      limit,
    });
    await this.ownership.requireStream(decider.stream.kind, id);
    return recorded.reduce(
      (folded, { event, version, traceparent }): Folded<State> => ({
        state: decider.evolve(folded.state, event),
        version,
        first_traceparent: folded.first_traceparent ?? traceparent,
      }),
      from,
    );
  }
}
