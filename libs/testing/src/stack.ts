import { InquestClient } from '@inquest/client';
import { SERVICES, type ServiceName } from '@inquest/contracts';
import {
  Daemon,
  freePort,
  hostProgram,
  LOOPBACK,
  newSecret,
  readText,
  type Environment,
} from '@inquest/local-stack';
import { realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { builtProgram } from './checkout';
import { createDatabase } from './database';
import { cleanEnvironment } from './environment';
import { makeFolder, scratchRoster } from './scratch/scratch';
import { startNats, type TestServer, type TestServers } from './servers';

export interface TestStackOptions {
  /** Added to a clean environment; `undefined` removes a default. */
  env?: Environment;
  /** Added to that for one replica's processes. */
  envOf?: (replica: number) => Environment;
  /** The folder for the services' logs. */
  logs?: string;
  /** A process per service, instead of one for all six. */
  split?: boolean;
  /** Copies of every process. */
  replicas?: number;
  /** The host of another installation than this checkout's. */
  script?: string;
  /** From `startServers()`, for a test that breaks them. They stay the caller's to stop. */
  servers?: TestServers;
}

/** `url` is its gateway's, or its lone service's, and stays the same across restarts. */
export type ServiceProcess = Daemon & { services: ServiceName[]; url: string };

export interface TestStack {
  url: string;
  api_key: string;
  client: InquestClient;
  database_url: string;
  nats_url: string;
  nats: TestServer;
  processes: ServiceProcess[];
  /** The process that hosts a service. Replicas count from 0. */
  process(service: ServiceName, replica?: number): ServiceProcess;
  /** What every service process has written so far. */
  logs(): string;
  /** Kills the services without draining: a test may have left a model hanging. */
  stop(): Promise<void>;
}

/** The built services on a fresh database and a NATS of their own. */
export async function startStack(
  options: TestStackOptions = {},
): Promise<TestStack> {
  const { servers, script = builtProgram('host') } = options;
  const database_url = servers?.database_url ?? (await createDatabase());
  const nats = servers?.nats ?? (await startNats());
  const api_key = options.env?.INQUEST_API_KEY ?? newSecret();
  const processes = await serviceProcesses(script, options, {
    INQUEST_DATABASE_URL: database_url,
    INQUEST_NATS_URL: nats.url,
    INQUEST_API_KEY: api_key,
    INQUEST_WORKSPACE_ROOTS: realpathSync(tmpdir()),
  });

  const stop = async () => {
    await Promise.all(processes.map((each) => each.kill()));
    if (!servers) await nats.stop();
  };
  const hosting = (service: ServiceName, replica = 0) => {
    const found = processes.filter(({ services }) =>
      services.includes(service),
    );
    if (found[replica]) return found[replica];
    throw new Error(`This stack has no replica ${replica} of ${service}.`);
  };
  try {
    await Promise.all(processes.map((each) => each.start()));
  } catch (error) {
    await stop();
    throw error;
  }

  const { url } = hosting('gateway');
  return {
    url,
    api_key,
    client: new InquestClient({ url, api_key }),
    database_url,
    nats_url: nats.url,
    nats,
    processes,
    process: hosting,
    logs: () => processes.map(({ program }) => readText(program.log)).join(''),
    stop,
  };
}

async function serviceProcesses(
  script: string,
  {
    env,
    envOf,
    split,
    replicas = 1,
    logs = makeFolder('logs'),
  }: TestStackOptions,
  settings: Environment,
): Promise<ServiceProcess[]> {
  const groups = split ? SERVICES.map((service) => [service]) : [[...SERVICES]];
  const processes: ServiceProcess[] = [];
  for (let replica = 0; replica < replicas; replica++) {
    for (const services of groups) {
      const port = await freePort();
      const program = hostProgram({
        name: `${split ? services.join() : 'host'}${replica ? `-${replica}` : ''}`,
        script,
        services,
        logs,
        env: cleanEnvironment({
          ...settings,
          ...env,
          ...envOf?.(replica),
          INQUEST_PORT: `${port}`,
        }),
      });
      const url = `http://${LOOPBACK}:${port}`;
      const daemon = new Daemon(program, scratchRoster());
      processes.push(Object.assign(daemon, { services, url }));
    }
  }
  return processes;
}
