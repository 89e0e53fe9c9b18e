import type { Spend } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import type { SentRequest } from './state';

export const NO_SPEND: Spend = { requests: 0, tokens: 0, estimated_tokens: 0 };

export const addSpend = (a: Spend, b: Spend): Spend => ({
  requests: a.requests + b.requests,
  tokens: a.tokens + b.tokens,
  estimated_tokens: a.estimated_tokens + b.estimated_tokens,
});

export function spendOf(requests: readonly SentRequest[]): Spend {
  const charges = requests.flatMap(({ charge }) => charge ?? []);
  return {
    requests: charges.length,
    tokens: sum(charges, ({ tokens }) => tokens),
    estimated_tokens: sum(charges, ({ tokens, estimated }) =>
      estimated ? tokens : 0,
    ),
  };
}
