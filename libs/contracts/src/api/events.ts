import { z } from 'zod';
import type { Typed } from '../stream';
import { PageQuery, Timestamp, Version } from './pages';

export const EventsQuery = z.object({
  limit: PageQuery.shape.limit,
  cursor: Version.default(0).meta({
    description: 'Only events after this version.',
  }),
});
export type EventsQuery = z.infer<typeof EventsQuery>;

export const EventView = z
  .object({
    version: z.int(),
    type: z.string().meta({ example: 'NodeAccepted' }),
    at: Timestamp,
    actor: z.string(),
    trace_id: z.string(),
    data: z.record(z.string(), z.unknown()),
  })
  .meta({ id: 'Event' });
export type EventView = z.infer<typeof EventView>;

/** An event view whose `data` is known from its `type`. */
export type EventViewOf<Event extends Typed> = Event extends Typed
  ? Omit<EventView, 'type' | 'data'> & {
      type: Event['type'];
      data: Omit<Event, 'type'>;
    }
  : never;
