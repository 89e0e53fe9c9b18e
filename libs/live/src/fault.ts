import { isRefusal, Refused } from '@inquest/contracts';

/** Not an outage of inquest's own: nothing tries it again. */
export const sourceFault = (message: string) =>
  new Refused({ code: 'live_source_failed', message });

export const badQuery = (message: string) =>
  new Refused({ code: 'invalid_input', field: 'sql', message });

/** A run goes on without the reply, and names what it lacks. */
export const isGap = (error: unknown): error is Refused =>
  isRefusal(error, 'live_source_failed', 'invalid_input', 'rate_limited');
