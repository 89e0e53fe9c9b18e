import type { Refusal } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { counted } from '@inquest/text';

/**
 * A full gateway refuses only the callers who have their share of it. `unanswered` counts the
 * commands of each caller that has any.
 */
export function overloadRefusal(
  unanswered: ReadonlyMap<string, number>,
  actor: string,
  most: number,
): Refusal | undefined {
  const own = unanswered.get(actor) ?? 0;
  if (own < most / Math.max(unanswered.size, 1)) return undefined;
  if (sum([...unanswered.values()], (count) => count) < most) return undefined;
  return {
    code: 'rate_limited',
    message: `This gateway is full (INQUEST_MAX_COMMANDS_AT_ONCE is ${most}), and ${actor} has ${counted(own, 'command')} unanswered. Try again.`,
    retry_after_seconds: 1,
  };
}
