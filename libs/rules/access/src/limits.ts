import {
  runStream,
  type Message,
  type Principal,
  type Refusal,
  type RunEvent,
  type StreamType,
  type Typed,
} from '@inquest/contracts';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
/** Nobody knows when a run will end, so this is only a pace for asking again. */
const RUN_RETRY_SECONDS = 10;

export const startOfDay = (now: number): number => now - (now % DAY_MS);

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

/** New spending that a caller sets going. */
export interface Start {
  budget_id: string;
  /** It leaves the caller with one more unfinished run. */
  adds_run: boolean;
}

export interface Change {
  stream: StreamType;
  events: Typed[];
  messages: Message[];
}

/** A run's own attempts are no new start: they were admitted with the run. */
export function startIn({
  stream,
  events,
  messages,
}: Change): Start | undefined {
  if (stream === runStream) {
    const restart = (events as RunEvent[]).find(
      (event) => event.type === 'RestartChosen',
    );
    return restart && { budget_id: restart.next_run_id, adds_run: false };
  }
  const start = messages.find(({ command }) =>
    ['StartRun', 'RequestAttempt'].includes(command.type),
  );
  return (
    start && {
      budget_id: start.to.scopeOf(start.id),
      adds_run: start.to === runStream,
    }
  );
}

export function allowanceRefusal(
  { actor, daily_tokens }: Principal,
  tokens_today: number,
  now: number,
): Refusal | undefined {
  if (daily_tokens === null || tokens_today < daily_tokens) return undefined;
  return {
    code: 'allowance_spent',
    message: `${actor} has used ${tokens_today} of its ${daily_tokens} tokens for today. The allowance starts again at midnight, UTC.`,
    retry_after_seconds: Math.ceil((startOfDay(now) + DAY_MS - now) / 1000),
  };
}

export const tooManyRuns = (actor: string, max: number): Refusal => ({
  code: 'too_many_runs',
  message: `${actor} has as many unfinished runs as it may: ${max} (INQUEST_MAX_UNFINISHED_RUNS). Wait for one to end, or cancel one.`,
  retry_after_seconds: RUN_RETRY_SECONDS,
});
