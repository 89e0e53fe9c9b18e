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

/** The settings that name a file or a folder, and that the stack's processes read. */
const PATH_VARIABLES = [
  'INQUEST_CONNECTIONS',
  'INQUEST_LIVE_SOURCES',
  'INQUEST_INTEGRATIONS',
  'INQUEST_CACHE_DIR',
  'INQUEST_INDEX_DIR',
  'NODE_EXTRA_CA_CERTS',
  'SSL_CERT_FILE',
  'AWS_CONFIG_FILE',
  'AWS_SHARED_CREDENTIALS_FILE',
  'GOOGLE_APPLICATION_CREDENTIALS',
  'CLAUDE_CONFIG_DIR',
  'GEMINI_CLI_HOME',
  'CODEX_HOME',
];

/** The stack runs in another folder than the terminal, where a relative path would name another file. */
export function withAbsolutePaths(env: Environment): Environment {
  const resolved = { ...env };
  for (const name of PATH_VARIABLES) {
    // Env files leave quotes and line ends in values.
    const path = env[name]?.trim().replace(/^(["'])(.*)\1$/, '$2');
    if (path) resolved[name] = userPath(path, env);
  }
  return resolved;
}
