import type {
  AttemptEvent,
  Breach,
  BudgetEvent,
  Dated,
  Guarantee,
  InvestigationEvent,
  RunEvent,
  RunSettings,
  RunSpec,
  Typed,
} from '@inquest/contracts';

export interface Logged<Event extends Typed = Typed> {
  kind: string;
  stream_id: string;
  version: number;
  event: Dated<Event>;
}

export type Breaches = Generator<Breach, void>;

export const breach = (
  guarantee: Guarantee,
  { kind, stream_id, version }: Logged,
  message: string,
): Breach => ({ guarantee, kind, stream_id, version, message });

/** One kind's streams by id, each in the order of its versions. */
export type StreamsOf<Event extends Typed> = Map<string, Logged<Event>[]>;

export interface Scope {
  runs: StreamsOf<RunEvent>;
  investigations: StreamsOf<InvestigationEvent>;
  attempts: StreamsOf<AttemptEvent>;
  budgets: StreamsOf<BudgetEvent>;
  deliveries: StreamsOf<Typed>;
  /** Nothing is outstanding, so what must happen eventually must have happened. */
  settled: boolean;
}

export function streamsOf<Event extends Typed>(
  log: readonly Logged[],
  kind: string,
): StreamsOf<Event> {
  const streams: StreamsOf<Event> = new Map();
  const entries = log.filter((entry) => entry.kind === kind);
  for (const entry of entries.sort((a, b) => a.version - b.version)) {
    const stream = streams.get(entry.stream_id) ?? [];
    stream.push(entry as Logged<Event>);
    streams.set(entry.stream_id, stream);
  }
  return streams;
}

export function only<Event extends Typed, Type extends Event['type']>(
  stream: readonly Logged<Event>[],
  ...types: Type[]
) {
  return stream.filter(({ event }) =>
    types.includes(event.type as Type),
  ) as unknown as Logged<Extract<Event, { type: Type }>>[];
}

export const specOf = (run: Logged<RunEvent>[]): RunSpec | undefined =>
  only(run, 'RunStarted')[0]?.event.spec;

/** The settings that the run had up to this version, oldest first. */
export const settingsUpTo = (
  run: Logged<RunEvent>[],
  version: number,
): RunSettings[] =>
  only(run, 'RunStarted', 'SettingsApplied')
    .filter((entry) => entry.version <= version)
    .map(({ event }) =>
      event.type === 'RunStarted' ? event.spec.settings : event.settings,
    );
