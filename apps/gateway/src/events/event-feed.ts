import {
  Version,
  type EventsQuery,
  type EventView,
  type Page,
  type StreamType,
  type Typed,
} from '@inquest/contracts';
import { EventStore, type Recorded } from '@inquest/event-store';
import { Folds } from '@inquest/service';
import { traceIdOf } from '@inquest/telemetry';
import { timestamp } from '@inquest/text';
import { Injectable } from '@nestjs/common';
import type { Response } from 'express';
import { once } from 'node:events';
import { WaitSignals } from '../http/wait-signals';

const BATCH = 100;
/** Proxies close a connection that stays silent. */
const KEEP_ALIVE_MS = 15_000;

export interface Feed {
  stream: StreamType;
  id: string;
  /** Whether the stream has reached its end, after which a live feed closes. */
  hasEnded(): Promise<boolean>;
}

function eventView({
  version,
  actor,
  traceparent,
  event,
}: Recorded<Typed>): EventView {
  const { type, at, ...data } = event;
  return {
    version,
    type,
    at: timestamp(at),
    actor,
    trace_id: traceIdOf(traceparent),
    data,
  };
}

/** Serves a stream's events as a page of JSON, or live as server-sent events. */
@Injectable()
export class EventFeed {
  constructor(
    private readonly store: EventStore,
    private readonly folds: Folds,
    private readonly waitSignals: WaitSignals,
  ) {}

  async serve(
    feed: Feed,
    query: EventsQuery,
    response: Response,
  ): Promise<void> {
    const { req: request } = response;
    if (request.accepts('json', 'text/event-stream') !== 'text/event-stream') {
      return void response.json(await this.page(feed, query));
    }
    const after = Version.catch(query.cursor).parse(
      request.get('Last-Event-ID'),
    );
    response.writeHead(200, {
      'Content-Type': 'text/event-stream',
      'Cache-Control': 'no-store',
      'X-Accel-Buffering': 'no',
    });
    response.flushHeaders();
    const keepAlive = setInterval(() => response.write(':\n\n'), KEEP_ALIVE_MS);
    try {
      await this.follow(feed, after, response);
    } finally {
      clearInterval(keepAlive);
      response.end();
    }
  }

  private async page(
    { stream, id }: Feed,
    { cursor, limit }: EventsQuery,
  ): Promise<Page<EventView>> {
    const recorded = await this.store.read(stream, id, {
      after: cursor,
      limit: limit + 1,
    });
    return {
      items: recorded.slice(0, limit).map(eventView),
      next_cursor: recorded.length > limit ? String(cursor + limit) : null,
    };
  }

  private async follow(
    feed: Feed,
    cursor: number,
    response: Response,
  ): Promise<void> {
    const signal = this.waitSignals.of(response);
    for await (const _ of this.folds.changes(feed.stream, feed.id, signal)) {
      // Asked before reading, so that the last event is never left unsent.
      const hasEnded = await feed.hasEnded();
      for (let more = true; more && !signal.aborted;) {
        const { items, next_cursor } = await this.page(feed, {
          cursor,
          limit: BATCH,
        });
        const frames = items.map(
          (view) =>
            `id: ${view.version}\nevent: ${view.type}\ndata: ${JSON.stringify(view)}\n\n`,
        );
        if (!response.write(frames.join('')))
          await once(response, 'drain', { signal }).catch(() => undefined);
        cursor += items.length;
        more = next_cursor !== null;
      }
      if (hasEnded) return;
    }
  }
}
