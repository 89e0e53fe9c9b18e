import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../home/files';
import { endProcess, findProcesses } from '../processes/identity';
import { freePort, LOOPBACK } from '../processes/ports';
import { POSTGRES } from './catalog';
import {
  clusterNeeds,
  createCluster,
  DATABASE_USER,
  dataFolder,
} from './cluster';
import { obtain } from './obtain';
import { SERVER_SHUTDOWN, type Server, type ServerOptions } from './server';

/** Obtains PostgreSQL and creates its data if need be. Starts nothing. */
export async function preparePostgres(
  { folder, password, env, notify }: ServerOptions,
  max_connections = 200,
): Promise<Server> {
  const { account, major } = await clusterNeeds(folder);
  const postgres = await obtain(
    { kind: POSTGRES, env, account, major },
    notify,
  );
  const data =
    dataFolder(folder) ??
    (await createCluster(folder, postgres, password, account));
  const port = await freePort();
  const settings = {
    cluster_name: clusterName(data),
    listen_addresses: LOOPBACK,
    port,
    max_connections,
    // A long socket path is fatal, and nothing uses one.
    unix_socket_directories: '',
    jit: 'off',
  };
  const flags = Object.entries(settings).map(([k, v]) => `--${k}=${v}`);
  const pid_file = join(data, 'postmaster.pid');

  return {
    url: `postgres://${DATABASE_USER}:${password}@${LOOPBACK}:${port}/postgres`,
    program: {
      name: 'postgres',
      command: postgres.path,
      args: ['-D', data, ...flags],
      env: postgres.env,
      account,
      log: join(folder, 'logs', 'postgres.log'),
      shutdown: SERVER_SHUTDOWN,
      async prepare() {
        await endLeftovers(data);
        // Its pid may by now be another program's, which would block the start.
        rmSync(pid_file, { force: true });
      },
      // The eighth line is the server's status, which `pg_ctl --wait` reads too.
      isReady: () => readText(pid_file)?.split('\n')[7]?.trim() === 'ready',
    },
  };
}

/** Ends every process that still works on `data`: a busy backend outlives a killed server. */
export async function endLeftovers(data: string): Promise<void> {
  const name = clusterName(data);
  const leftovers = findProcesses(
    (line) =>
      line.startsWith(`postgres: ${name}: `) ||
      line.includes(`/postgres -D ${data} --cluster_name=${name} `),
  );
  await Promise.all(leftovers.map((id) => endProcess(id, 'SIGQUIT', 5000)));
}

/** PostgreSQL puts this in the title of each of its processes. */
function clusterName(data: string): string {
  const digest = createHash('sha256').update(data).digest('hex');
  return `inquest-${digest.slice(0, 16)}`;
}
