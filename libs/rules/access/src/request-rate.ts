import type { Refusal } from '@inquest/contracts';

const MINUTE_MS = 60_000;

/**
 * A bucket that holds a minute's requests and refills evenly. Its whole state is the time at
 * which it will be full again.
 */
export function takeRequest(
  full_at: number,
  per_minute: number,
  now: number,
): { full_at: number } | { refusal: Refusal } {
  const each_ms = MINUTE_MS / per_minute;
  const owed_ms = Math.max(full_at - now, 0) + each_ms;
  // Half a request's slack, so that rounding never costs a burst its last one.
  if (owed_ms <= MINUTE_MS + each_ms / 2) return { full_at: now + owed_ms };
  const retry_after_seconds = Math.ceil((owed_ms - MINUTE_MS) / 1000);
  const message = `This key may send ${per_minute} requests a minute (INQUEST_MAX_REQUESTS_PER_MINUTE). Try again in ${retry_after_seconds} s.`;
  return { refusal: { code: 'rate_limited', message, retry_after_seconds } };
}
