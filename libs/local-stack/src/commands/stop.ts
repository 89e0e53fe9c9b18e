import { existsSync, rmSync } from 'node:fs';
import { homeOf, type Environment } from '../home/paths';
import { endProcess, type ProcessId } from '../processes/identity';
import { lockHolder, tryLock } from '../processes/lock';
import { endRoster } from '../processes/roster';
import { SERVICE_SHUTDOWN } from '../servers/host';
import { SERVER_SHUTDOWN } from '../servers/server';

/** Drains and stops the stack of this home, keeping its data. Says whether anything was running. */
export async function stopStack({
  env,
}: {
  env: Environment;
}): Promise<boolean> {
  const home = homeOf(env);
  if (!existsSync(home.lock)) return false;
  const supervisor = lockHolder(home.lock);
  if (supervisor) await endSupervisor(supervisor);

  // A killed supervisor leaves its processes. If a new one has the lock by now, it deals with them.
  const unlock = tryLock(home.lock);
  if (!unlock) return supervisor !== undefined;
  try {
    rmSync(home.state, { force: true });
    return (await endRoster(home.roster)) || supervisor !== undefined;
  } finally {
    unlock();
  }
}

export function endSupervisor(supervisor: ProcessId): Promise<void> {
  const patience_ms =
    SERVICE_SHUTDOWN.patience_ms + SERVER_SHUTDOWN.patience_ms;
  return endProcess(supervisor, 'SIGTERM', patience_ms);
}
