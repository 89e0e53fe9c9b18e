import type { Quota } from '@inquest/contracts';

/**
 * Whether a payer's daily allowance has room for one more request. The last one may pass it, so
 * that all of it can be used. Holds usually settle far below their estimate, so they are waited for.
 */
export function quotaVerdict(
  quota: Quota | undefined,
  tokens: number,
): 'room' | 'wait' | 'spent' {
  if (!quota || tokens === 0) return 'room';
  const { daily_tokens, spent, held } = quota;
  if (spent >= daily_tokens) return 'spent';
  return spent + held < daily_tokens ? 'room' : 'wait';
}
