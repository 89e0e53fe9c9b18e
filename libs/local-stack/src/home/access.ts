import { randomBytes } from 'node:crypto';
import { freePort } from '../processes/ports';
import { dataFolder } from '../servers/cluster';
import { readJson, writeJson } from './files';
import type { Home } from './paths';

/** What stays the same from one start to the next, so that scripts and open streams carry on. */
export interface Access {
  api_key: string;
  postgres_password: string;
  nats_password: string;
  gateway_port: number;
}

export const newSecret = () => randomBytes(24).toString('hex');

/** Made on first use. The port changes only if another program has taken it. */
export async function settleAccess(home: Home): Promise<Access> {
  const saved = readJson<Access>(home.access);
  if (!saved && dataFolder(home.folder)) {
    throw new Error(
      `${home.access} is missing, and it held the database's password. Restore it, or set another INQUEST_HOME.`,
    );
  }
  const access = {
    api_key: newSecret(),
    postgres_password: newSecret(),
    nats_password: newSecret(),
    ...saved,
    gateway_port: await freePort(saved?.gateway_port),
  };
  writeJson(home.access, access);
  return access;
}
