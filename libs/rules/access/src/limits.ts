import type { Principal, Refusal } from '@inquest/contracts';

const DAY_MS = 86_400_000;
/** Nobody knows when a run will end, so this is only a pace for asking again. */
const RUN_RETRY_SECONDS = 10;

export const startOfDay = (now: number): number => now - (now % DAY_MS);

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
