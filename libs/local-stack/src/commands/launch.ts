import { Refused } from '@inquest/contracts';
import { spawn } from 'node:child_process';
import { closeSync } from 'node:fs';
import { join } from 'node:path';
import { openLog } from '../home/logs';
import { withAbsolutePaths, type Environment, type Home } from '../home/paths';
import { builtFile } from '../home/state';
import type { Notify } from '../servers/obtain';

export interface StackOptions {
  env: Environment;
  /** Asks for a process per service. Without it, a running stack serves in either layout. */
  split?: boolean;
  notify: Notify;
}

/** What a supervisor tells the command that started it. */
export type Report =
  | { type: 'notice' | 'failed'; message: string }
  | { type: 'ready' | 'yielded' };

/** Returns when the new supervisor's stack is ready, or it has yielded to another supervisor. */
export async function launchSupervisor(
  home: Home,
  { env, split, notify }: StackOptions,
): Promise<void> {
  const log_file = join(home.logs, 'supervisor.log');
  const log = openLog(log_file);
  const args = [builtFile('supervisor.js'), ...(split ? ['--split'] : [])];
  const child = spawn(process.execPath, args, {
    // It outlives this command, so it must not hold or depend on the current folder.
    cwd: '/',
    env: { ...withAbsolutePaths(env), INQUEST_HOME: home.folder },
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);

  const failure = await new Promise<string | undefined>((resolve) => {
    child.on('message', (report: Report) => {
      if (report.type === 'notice') notify(report.message);
      else resolve(report.type === 'failed' ? report.message : undefined);
    });
    child.on('error', ({ message }) => resolve(message));
    child.on('disconnect', () =>
      resolve(`The local stack stopped while it was starting. See ${log_file}`),
    );
  });
  if (child.connected) child.disconnect();
  child.unref();
  if (failure) throw new Refused({ code: 'unavailable', message: failure });
}
