import type { Spend } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import type { SentRequest } from './state';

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
