import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export type Environment = Record<string, string | undefined>;

export type Home = ReturnType<typeof homeOf>;

/** Where everything of one local stack lives. */
export function homeOf(env: Environment) {
  const folder = userPath(env.INQUEST_HOME || '~/.inquest', env);
  return {
    folder,
    lock: join(folder, 'lock'),
    state: join(folder, 'state.json'),
    access: join(folder, 'access.json'),
    last_used: join(folder, 'last-used'),
    roster: join(folder, 'processes'),
    profiles: join(folder, 'profiles'),
    indexes: join(folder, 'indexes'),
    logs: join(folder, 'logs'),
  };
}

/** Absolute, with `~` expanded as a shell would: settings also come from files that no shell reads. */
export function userPath(path: string, env: Environment): string {
  return resolve(path.replace(/^~(?=\/|$)/, () => env.HOME || homedir()));
}
