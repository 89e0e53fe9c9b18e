import { setTimeout as sleep } from 'node:timers/promises';
import { fullDisk } from '../home/disk';
import type { Home } from '../home/paths';
import type { Daemon } from '../processes/daemon';
import { log } from './log';

/** The pause before each try in a row. Past the last, the stack stops and the next command shows why. */
const BACKOFF_MS = [100, 500, 1000, 2000, 4000, 8000];
const LOOK_FOR_ROOM_MS = 1000;

/** Starts the daemon again whenever it ends. Throws if it will not start, or on `cancel`. */
export async function keepRunning(
  daemon: Daemon,
  home: Home,
  onChange: () => void,
  cancel: AbortSignal,
): Promise<never> {
  for (;;) {
    const { code, signal } = await daemon.exited;
    cancel.throwIfAborted();
    log(
      `${daemon.name} ended with ${signal ?? `code ${code}`}. Restarting it.`,
    );
    onChange();
    await restart(daemon, home, cancel);
    onChange();
  }
}

async function restart(
  daemon: Daemon,
  home: Home,
  cancel: AbortSignal,
): Promise<void> {
  for (const pause_ms of BACKOFF_MS) {
    await sleep(pause_ms, undefined, { signal: cancel });
    // Giving up would stop the executor, and lose the replies that it holds.
    while (fullDisk(home))
      await sleep(LOOK_FOR_ROOM_MS, undefined, { signal: cancel });
    try {
      return await daemon.start(cancel);
    } catch (error) {
      cancel.throwIfAborted();
      log((error as Error).message);
    }
  }
  throw new Error(
    `${daemon.name} failed ${BACKOFF_MS.length} starts in a row.`,
  );
}
