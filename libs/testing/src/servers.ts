import {
  Daemon,
  newSecret,
  prepareNats,
  preparePostgres,
} from '@inquest/local-stack';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, scratchRoster } from './scratch/scratch';

/** `stop()`, `kill()`, `signal()` and `start()` again, always on the same port. */
export type TestServer = Daemon & { url: string };

export interface TestServers {
  postgres: TestServer;
  nats: TestServer;
  database_url: string;
  nats_url: string;
  stop(): Promise<void>;
}

export const machine = {
  env: process.env,
  notify: (message: string) => void process.stderr.write(`${message}\n`),
};

/** `config` replaces the server's configuration, and with it the password. Every start loses all that JetStream held. */
export async function startNats(
  config?: string,
  folder?: string,
): Promise<TestServer> {
  const options = serverOptions(folder);
  const { program, ...address } = await prepareNats(options);
  if (config) writeFileSync(join(options.folder, 'nats/nats.conf'), config);
  const nats = new Daemon(program, scratchRoster());
  await nats.start();
  return Object.assign(nats, address);
}

export async function startPostgres(
  max_connections?: number,
  folder?: string,
): Promise<TestServer> {
  const { program, url } = await preparePostgres(
    serverOptions(folder),
    max_connections,
  );
  const postgres = new Daemon(program, scratchRoster());
  await postgres.start();
  return Object.assign(postgres, { url });
}

/** A private pair, for a test that stops or kills them. */
export async function startServers(folder?: string): Promise<TestServers> {
  const [postgres, nats] = await Promise.all([
    startPostgres(undefined, folder),
    startNats(undefined, folder),
  ]);
  return {
    postgres,
    nats,
    database_url: postgres.url,
    nats_url: nats.url,
    async stop() {
      await Promise.all([postgres.stop(), nats.stop()]);
    },
  };
}

function serverOptions(folder = makeFolder('servers')) {
  return { ...machine, folder, password: newSecret() };
}
