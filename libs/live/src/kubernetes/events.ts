import { z } from 'zod';
import { workloadOf, type Read } from './namespace';

const Time = z.string().nullish();

const Event = z.object({
  involvedObject: z.object({
    kind: z.string().default(''),
    name: z.string().default(''),
  }),
  type: z.string().optional(),
  reason: z.string().default(''),
  message: z.string().default(''),
  count: z.number().optional(),
  series: z
    .object({ count: z.number().optional(), lastObservedTime: Time })
    .nullish(),
  lastTimestamp: Time,
  eventTime: Time,
});

/** A repeated event is one record, at its last time. The API cannot select by time. */
export const events: Read = async (namespace) =>
  (await namespace.list('events', Event))
    .flatMap(({ involvedObject: object, series, ...event }) => {
      const time =
        series?.lastObservedTime ??
        event.lastTimestamp ??
        event.eventTime ??
        '';
      if (!namespace.isInWindow(time) || !namespace.isChosen(object.name))
        return [];
      return {
        time: new Date(time).toISOString(),
        level: event.type === 'Warning' ? 'WARN' : 'INFO',
        namespace: namespace.name,
        [object.kind === 'Pod' ? 'pod' : 'service']: workloadOf(object),
        kind: object.kind,
        repeats: series?.count ?? event.count,
        message: `${event.reason}: ${event.message}`,
      };
    })
    .sort((a, b) => a.time.localeCompare(b.time));
