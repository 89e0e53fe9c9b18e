import { InquestError } from './error';

export const isPassing = (error: unknown): boolean =>
  error instanceof InquestError && error.passing;

/** Tries once, and once more after each delay for as long as the fault is a passing one. */
export async function repeat<Result>(
  attempt: () => Promise<Result>,
  delays_ms: number[],
  signal?: AbortSignal,
): Promise<Result> {
  for (const delay_ms of delays_ms) {
    try {
      return await attempt();
    } catch (error) {
      if (!isPassing(error)) throw error;
    }
    await sleep(delay_ms, signal);
  }
  return attempt();
}

export async function sleep(delay_ms: number, signal?: AbortSignal) {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const timer = setTimeout(wake, delay_ms);
    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', wake);
      resolve();
    }
    signal?.addEventListener('abort', wake);
  });
  signal?.throwIfAborted();
}
