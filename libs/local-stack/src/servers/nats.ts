import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, writePrivate } from '../home/files';
import { freePort, LOOPBACK } from '../processes/ports';
import { NATS } from './catalog';
import { obtain } from './obtain';
import { SERVER_SHUTDOWN, type Server, type ServerOptions } from './server';

const USER = 'inquest';

/** Obtains NATS and writes its configuration. Starts nothing. */
export async function prepareNats({
  folder,
  password,
  env,
  notify,
}: ServerOptions): Promise<Server> {
  const nats = await obtain({ kind: NATS, env }, notify);
  const own = join(folder, 'nats');
  const store = join(own, 'jetstream');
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
      prepare() {
        for (const file of portsFiles()) rmSync(file);
        // A stream kept on the disk stops for good once the disk is full. PostgreSQL has every message.
        rmSync(store, { recursive: true, force: true });
      },
      isReady: () => portsFiles().length > 0,
    },
  };
}
