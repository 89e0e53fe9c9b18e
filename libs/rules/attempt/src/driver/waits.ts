import { isOutage } from '@inquest/contracts';
import type { Effects } from './effects';

const OUTAGE_RETRY_MS = 250;

type Timers = Pick<Effects, 'after'>;

/** Ends early, and without an error, on the signal. */
function sleep(
  timers: Timers,
  duration_ms: number,
  signal: AbortSignal,
): Promise<void> {
  return new Promise((resolve) => {
    if (signal.aborted) return resolve();
    const wake = () => {
      cancel();
      signal.removeEventListener('abort', wake);
      resolve();
    };
    const cancel = timers.after(duration_ms, wake);
    signal.addEventListener('abort', wake);
  });
}

/** Whether the work settles within this time. It goes on either way. */
export function settlesWithin(
  timers: Timers,
  duration_ms: number,
  work: Promise<unknown>,
): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = timers.after(duration_ms, () => resolve(false));
    const settled = () => {
      cancel();
      resolve(true);
    };
    work.then(settled, settled);
  });
}

export async function throughOutages<Result>(
  timers: Timers,
  until: AbortSignal,
  work: () => Promise<Result>,
): Promise<Result> {
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (!isOutage(error) || until.aborted) throw error;
      await sleep(timers, OUTAGE_RETRY_MS, until);
    }
  }
}
