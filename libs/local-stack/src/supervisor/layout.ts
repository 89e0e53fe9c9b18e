import { CONNECTION_VARIABLES, SERVICES } from '@inquest/contracts';
import { settleAccess } from '../home/access';
import type { Environment, Home } from '../home/paths';
import { builtFile } from '../home/state';
import { Daemon } from '../processes/daemon';
import { LOOPBACK } from '../processes/ports';
import { dataFolder } from '../servers/cluster';
import { hostProgram } from '../servers/host';
import { prepareNats } from '../servers/nats';
import type { Notify } from '../servers/obtain';
import { preparePostgres } from '../servers/postgres';

export interface LayoutOptions {
  home: Home;
  env: Environment;
  split: boolean;
  notify: Notify;
}

export interface Layout {
  url: string;
  api_key: string;
  servers: Daemon[];
  hosts: Daemon[];
}

const WITHOUT_MODEL_KEYS = Object.fromEntries(
  CONNECTION_VARIABLES.filter((name) => /_(KEY|TOKEN)/.test(name)).map(
    (name) => [name, undefined],
  ),
);

/** Every process of the stack, ready to be started. */
export async function layOut(options: LayoutOptions): Promise<Layout> {
  const { home, env, split, notify } = options;
  const access = await settleAccess(home);
  const server = { folder: home.folder, env, notify };
  const nats = await prepareNats({ ...server, password: access.nats_password });
  const postgres = await preparePostgres({
    ...server,
    password: access.postgres_password,
  });

  const host = (name: string, services: string[]) =>
    hostProgram({
      name,
      services,
      script: builtFile('host.js'),
      logs: home.logs,
      env: {
        ...env,
        ...(services.includes('executor') ? {} : WITHOUT_MODEL_KEYS),
        INQUEST_URL: undefined,
        INQUEST_HOST: LOOPBACK,
        INQUEST_PORT: `${services.includes('gateway') ? access.gateway_port : 0}`,
        INQUEST_API_KEY: access.api_key,
        INQUEST_DATABASE_URL: postgres.url,
        INQUEST_DATABASE_DISK: dataFolder(home.folder),
        INQUEST_NATS_URL: nats.url,
        INQUEST_NATS_CREDS: undefined,
        INQUEST_NATS_CA: undefined,
        INQUEST_NATS_CERT: undefined,
        INQUEST_PROFILES_DIR: home.profiles,
        INQUEST_INDEX_DIR: env.INQUEST_INDEX_DIR || home.indexes,
        INQUEST_WORKSPACE_ROOTS: env.INQUEST_WORKSPACE_ROOTS || '/',
      },
    });
  const hosts = split
    ? SERVICES.map((service) => host(service, [service]))
    : [host('host', [...SERVICES])];

  return {
    url: `http://${LOOPBACK}:${access.gateway_port}`,
    api_key: access.api_key,
    servers: [postgres, nats].map(
      ({ program }) => new Daemon(program, home.roster),
    ),
    hosts: hosts.map((program) => new Daemon(program, home.roster)),
  };
}
