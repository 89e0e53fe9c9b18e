import { join } from 'node:path';
import type { Environment } from '../home/paths';
import type { Program } from '../processes/daemon';
import type { Shutdown } from '../processes/roster';

/** On SIGTERM a service finishes what it has in flight, which may be a slow model request. */
export const SERVICE_SHUTDOWN: Shutdown = {
  stage: 1,
  signal: 'SIGTERM',
  patience_ms: 600_000,
};

/** One Node process that hosts the named services; all six if none is named. */
export function hostProgram(host: {
  name: string;
  script: string;
  services: string[];
  env: Environment;
  logs: string;
}): Program {
  return {
    name: host.name,
    command: process.execPath,
    args: [host.script, ...host.services],
    env: host.env,
    log: join(host.logs, `${host.name}.log`),
    shutdown: SERVICE_SHUTDOWN,
  };
}
