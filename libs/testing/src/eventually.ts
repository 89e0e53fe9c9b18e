import { setTimeout as sleep } from 'node:timers/promises';

/** Repeats a check until it stops throwing, and gives its result. At the time limit its last error stands. */
export async function eventually<T>(
  check: () => T | Promise<T>,
  timeout_ms = 30_000,
): Promise<T> {
  const deadline = performance.now() + timeout_ms;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
      await sleep(50);
    }
  }
}
