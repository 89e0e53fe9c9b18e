import { z } from 'zod';
import { Name } from '../text';

const OFFSET = /^(?:UTC)?[+-](?:0\d|1[0-4])(?::?[0-5]\d)?$/i;

function isZone(timeZone: string): boolean {
  try {
    return (
      OFFSET.test(timeZone) || !!new Intl.DateTimeFormat('en', { timeZone })
    );
  } catch {
    return false;
  }
}

export const Timezone = Name.refine(isZone, {
  error: 'must be a zone such as Europe/Berlin, or an offset such as +01:00',
}).meta({
  description: 'The zone of the times that name none. Default: UTC.',
  example: 'Europe/Berlin',
});

export const DateOrder = z.enum(['dmy', 'mdy', 'ymd']).meta({
  description:
    'How to read a date such as 01/02/2026, where its file does not show it.',
});
export type DateOrder = z.infer<typeof DateOrder>;

export const Onset = Name.meta({
  description:
    'When the trouble began. Default: a time in the question, or else what the data shows.',
  example: '2026-01-05T14:00Z',
});

/** What a request may say about the times in its files. */
export const TimeRequest = z.object({
  timezone: Timezone.optional(),
  date_order: DateOrder.optional(),
});
export type TimeRequest = z.infer<typeof TimeRequest>;

/** Fixed with the files, so that a query gives the same rows whenever it runs. */
export const TimeSettings = z.object({
  timezone: z.string().optional(),
  date_order: DateOrder.optional(),
  /** A time from which dates with no year take theirs. */
  near: z.number().optional(),
});
export type TimeSettings = z.infer<typeof TimeSettings>;
