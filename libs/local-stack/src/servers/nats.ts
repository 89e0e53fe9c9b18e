import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, writePrivate } from '../home/files';
import { freePort, LOOPBACK } from '../processes/ports';
import { NATS } from './catalog';
import { obtain } from './obtain';
import { SERVER_SHUTDOWN, type Server, type ServerOptions } from './server';

const USER = 'inquest';

/** Obtains NATS and writes its configuration. Starts nothing. `store` is JetStream's folder. */
export async function prepareNats({
  folder,
  password,
  env,
  notify,
}: ServerOptions): Promise<Server & { store: string }> {
  const nats = await obtain({ kind: NATS, env }, notify);
  const own = join(folder, 'nats');
  const port = await freePort();
  // Only the password goes in a file, since anyone can read a command line.
  const config = join(own, 'nats.conf');
  writePrivate(
    config,
    `authorization { user: "${USER}", password: "${password}" }\n`,
  );
  // The server writes one when it accepts clients.
  const portsFiles = () =>
    listFolder(own).filter((file) => file.endsWith('.ports'));

  return {
    url: `nats://${USER}:${password}@${LOOPBACK}:${port}`,
    store: join(own, 'jetstream'),
    program: {
      name: 'nats',
      command: nats.path,
      args: [
        `--config=${config}`,
        `--addr=${LOOPBACK}`,
        `--port=${port}`,
        '--jetstream',
        `--store_dir=${own}`,
        `--ports_file_dir=${own}`,
      ],
      env: nats.env,
      log: join(folder, 'logs', 'nats.log'),
      shutdown: SERVER_SHUTDOWN,
      prepare: () => portsFiles().forEach((file) => rmSync(file)),
      isReady: () => portsFiles().length > 0,
    },
  };
}
