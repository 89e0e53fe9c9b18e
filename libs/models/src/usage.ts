import { TokenUsage } from '@inquest/contracts';

/** Libraries and servers write 0 for a count that they lack, and unknown never means free. */
export function reportedUsage(counts: Partial<TokenUsage>): TokenUsage | null {
  const known = Object.entries(counts).filter(([, tokens]) => tokens > 0);
  return TokenUsage.safeParse(Object.fromEntries(known)).data ?? null;
}
