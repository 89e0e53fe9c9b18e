import type { LimitName, StopCause } from '@inquest/contracts';
import { thousands } from '@inquest/text';
import { settingsOf, type Run } from './state';

/** Why the nodes that were still open are unresolved. */
export const STOP_REASONS: Record<StopCause, string> = {
  settled: 'The run ended before this was done.',
  out_of_time: 'The run used all of its active time (max_seconds).',
  finished_early: 'The run was told to finish with what it had.',
  cancelled: 'The run was stopped on request before it was done.',
};

export const limitReached = (run: Run, limit: LimitName): string =>
  `Too little of the budget was left (${limit} is ${thousands(settingsOf(run).limits[limit])}).`;
