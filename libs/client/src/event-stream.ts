import type { Connection } from './connection';
import { isPassing, repeat, sleep } from './repeat';

export interface FollowOptions {
  /** Only events after this version. */
  after?: number;
  signal?: AbortSignal;
}

/** About half a minute in all, which outlasts a gateway's restart. */
const RECONNECT_DELAYS_MS = [100, 400, 1500, 3000, 5000, 10_000, 10_000];
const REOPEN_DELAY_MS = 100;

interface EventSource<Event> {
  path: string;
  isLast(event: Event): boolean;
  /** Tells a stream with nothing left to send from one that was cut. */
  endedBy(version: number): Promise<boolean>;
}

/** Each event once and in order, however often the connection is lost. */
export async function* follow<Event extends { version: number }>(
  connection: Connection,
  source: EventSource<Event>,
  { after = 0, signal }: FollowOptions,
): AsyncGenerator<Event, void> {
  const connect = () =>
    connection.open(source.path, {
      method: 'GET',
      headers: { accept: 'text/event-stream', 'last-event-id': String(after) },
      signal,
    });

  for (;;) {
    const { body } = await repeat(connect, RECONNECT_DELAYS_MS, signal);
    try {
      for await (const data of frames(connection, body, signal)) {
        const event = JSON.parse(data) as Event;
        if (event.version <= after) continue;
        after = event.version;
        yield event;
        if (source.isLast(event)) return;
      }
      if (await source.endedBy(after)) return;
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
    await sleep(REOPEN_DELAY_MS, signal);
  }
}

async function* frames(
  connection: Connection,
  body: ReadableStream<Uint8Array> | null,
  signal?: AbortSignal,
): AsyncGenerator<string, void> {
  if (!body) return;
  const reader = body.getReader();
  const { createParser } = await import('eventsource-parser');
  const decoder = new TextDecoder();
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  try {
    for (;;) {
      const { done, value } = await connection.reach(reader.read(), signal);
      if (done) return;
      parser.feed(decoder.decode(value, { stream: true }));
      // A frame with no data only keeps the connection alive.
      yield* arrived.splice(0).filter(Boolean);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
