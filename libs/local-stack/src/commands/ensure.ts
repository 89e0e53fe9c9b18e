import { Refused } from '@inquest/contracts';
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fullDisk } from '../home/disk';
import { makePrivateFolder } from '../home/files';
import { homeOf, type Home } from '../home/paths';
import { currentBuildId, readyState, type StackState } from '../home/state';
import { POLL_MS } from '../processes/identity';
import { lockHolder } from '../processes/lock';
import { launchSupervisor, type StackOptions } from './launch';
import { endSupervisor } from './stop';

/** Longer than a drain may take, so only a supervisor that hangs runs it out. */
const PATIENCE_MS = 15 * 60_000;
const QUIET_MS = 3000;

export interface LocalStack {
  url: string;
  api_key: string;
  processes: { name: string; pid: number }[];
}

/** The stack of this home: the running one, or a new one if none runs or another build does. */
export async function ensureStack(options: StackOptions): Promise<LocalStack> {
  const home = homeOf(options.env);
  markUsed(home);
  let state = await awaitStack(home, options);
  const change = changeNeeded(state, options);
  // Once only: two builds that share a home must not replace each other for ever.
  if (change) {
    options.notify(
      `Restarting the local stack ${change}, once it has drained.`,
    );
    const [supervisor] = state.processes;
    if (supervisor) await endSupervisor(supervisor);
    const split = options.split || state.split;
    state = await awaitStack(home, { ...options, split });
  }
  const { url, api_key } = state;
  const processes = state.processes.map(({ name, pid }) => ({ name, pid }));
  return { url, api_key, processes };
}

/** Comes before the state is read, so that the stack does not go idle under the caller. */
function markUsed(home: Home): void {
  try {
    makePrivateFolder(home.folder);
    writeFileSync(home.last_used, '', { mode: 0o600 });
  } catch (error) {
    throw new Refused({
      code: 'unavailable',
      message: `Cannot write to ${home.folder} (${(error as NodeJS.ErrnoException).code}). Set INQUEST_HOME to a folder of your own.`,
    });
  }
}

function changeNeeded(state: StackState, { split }: StackOptions) {
  if (state.build_id !== currentBuildId()) return 'with the new build';
  return split && !state.split ? 'with a process per service' : undefined;
}

async function awaitStack(
  home: Home,
  options: StackOptions,
): Promise<StackState> {
  const began = performance.now();
  let told = false;
  for (;;) {
    const state = readyState(home);
    if (state) return state;
    const message = fullDisk(home);
    if (message) throw new Refused({ code: 'disk_full', message });
    const supervisor = lockHolder(home.lock);
    if (!supervisor) {
      await launchSupervisor(home, options);
      continue;
    }
    const waited_ms = performance.now() - began;
    if (waited_ms > PATIENCE_MS) {
      throw new Refused({
        code: 'unavailable',
        message: `The local stack (pid ${supervisor.pid}) did not become ready. See ${home.logs}, then run: inquest down`,
      });
    }
    if (waited_ms > QUIET_MS && !told) {
      options.notify(
        'Waiting for the local stack, which is starting or stopping.',
      );
      told = true;
    }
    await sleep(POLL_MS);
  }
}
