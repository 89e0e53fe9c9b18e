import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { rotateLogs } from '../home/logs';
import type { Environment, Home } from '../home/paths';
import { lockHolder } from '../processes/lock';

export const DEFAULT_IDLE_SECONDS = 1800;
const TICK_MS = 1000;

interface Watched {
  home: Home;
  url: string;
  api_key: string;
  limit_seconds: number;
}

export function idleLimitSeconds(env: Environment): number {
  const setting = env.INQUEST_IDLE_SECONDS?.trim();
  // No chat message or alert could start a stack that has stopped.
  const usual = env.INQUEST_INTEGRATIONS ? 0 : DEFAULT_IDLE_SECONDS;
  const seconds = setting ? Number(setting) : usual;
  if (seconds >= 0) return seconds || Infinity;
  throw new Error(
    `INQUEST_IDLE_SECONDS is "${setting}". Give a number of seconds, or 0 to keep the stack up.`,
  );
}

/** Tends the logs until nobody wants the stack any more, and gives the reason. */
export async function untilUnwanted(
  stack: Watched,
  signal: AbortSignal,
): Promise<string> {
  const { home, limit_seconds } = stack;
  // The time that a stack takes to start is not idleness.
  const ready_at = Date.now();
  const unused = () => {
    const used = statSync(home.last_used, { throwIfNoEntry: false });
    return (
      Date.now() - Math.max(ready_at, used?.mtimeMs ?? 0) >=
      limit_seconds * 1000
    );
  };
  let ask_at = 0;
  for (;;) {
    await sleep(TICK_MS, undefined, { signal });
    if (lockHolder(home.lock)?.pid !== process.pid) return 'its home is gone';
    rotateLogs(home.logs);
    if (!unused() || performance.now() < ask_at) continue;
    ask_at = performance.now() + Math.min(limit_seconds, 60) * 1000;
    // A command may have come while the gateway was answering.
    if ((await isIdle(stack)) && unused()) return 'idle';
  }
}

/** A gateway that does not answer may be hiding an unfinished run. */
async function isIdle({ url, api_key, limit_seconds }: Watched) {
  try {
    const reply = await fetch(`${url}/v1/activity`, {
      headers: { authorization: `Bearer ${api_key}` },
      signal: AbortSignal.timeout(5000),
    });
    const { unfinished, idle_seconds } = (await reply.json()) as {
      unfinished: number;
      idle_seconds: number;
    };
    return unfinished === 0 && idle_seconds >= limit_seconds;
  } catch {
    return false;
  }
}
