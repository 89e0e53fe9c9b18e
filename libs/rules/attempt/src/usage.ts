import type { Usage } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { activeSeconds } from './active-time';
import { spendOf } from './spend';
import type { Attempt, SentRequest } from './state';

const MILLION = 1_000_000;
/** What Anthropic and OpenAI charge for writing to a cache, against plain input. */
const CACHE_WRITE_FACTOR = 1.25;

/** Tokens whose split no provider reported are priced as input, which most of them are. */
export function costOf({ prices, charge, outcome }: SentRequest): number {
  if (!prices || !charge) return 0;
  const { input_per_million, output_per_million } = prices;
  const {
    cached_per_million = input_per_million,
    cache_write_per_million = input_per_million * CACHE_WRITE_FACTOR,
  } = prices;
  const {
    output_tokens = 0,
    cached_tokens = 0,
    cache_write_tokens = 0,
  } = outcome?.usage ?? {};
  const fresh_tokens =
    charge.tokens - output_tokens - cached_tokens - cache_write_tokens;
  return (
    (fresh_tokens * input_per_million +
      cached_tokens * cached_per_million +
      cache_write_tokens * cache_write_per_million +
      output_tokens * output_per_million) /
    MILLION
  );
}

export function usageOf(attempts: readonly Attempt[]): Usage {
  const requests = attempts.flatMap((attempt) => attempt.requests);
  const unpriced = requests.filter(({ prices }) => !prices);
  const reported = requests.flatMap(({ outcome }) => outcome?.usage ?? []);
  return {
    jobs: attempts.length,
    ...spendOf(requests),
    input_tokens: sum(reported, ({ input_tokens }) => input_tokens),
    cached_tokens: sum(reported, (usage) => usage.cached_tokens ?? 0),
    cache_write_tokens: sum(reported, (usage) => usage.cache_write_tokens ?? 0),
    output_tokens: sum(reported, ({ output_tokens }) => output_tokens),
    active_seconds: activeSeconds(attempts.flatMap((each) => each.intervals)),
    estimated_cost:
      unpriced.length < requests.length
        ? Math.round(sum(requests, costOf) * MILLION) / MILLION
        : null,
    unpriced_tokens: spendOf(unpriced).tokens,
  };
}
