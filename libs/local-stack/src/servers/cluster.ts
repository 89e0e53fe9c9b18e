import { randomUUID } from 'node:crypto';
import { existsSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import * as fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { listFolder, readText, unlessMissing } from '../home/files';
import { outputOf } from '../processes/output';
import {
  canEnter,
  systemFolder,
  unprivilegedAccount,
  type Account,
} from './account';
import type { Installation } from './installation';

export const DATABASE_USER = 'inquest';

const clusterIn = (folder: string) => join(folder, 'postgres');
const dataIn = (folder: string) => join(clusterIn(folder), 'data');

/** The real path of the data that belongs to `folder`, once there is some. */
export function dataFolder(folder: string): string | undefined {
  return unlessMissing(() => realpathSync(dataIn(folder)));
}

/** Who must run PostgreSQL for `folder`, and which major version. Existing data settles both. */
export async function clusterNeeds(
  folder: string,
): Promise<{ account?: Account; major?: number }> {
  const account = await unprivilegedAccount();
  const data = dataFolder(folder);
  if (!data) return { account };
  const { uid, gid } = statSync(data);
  return {
    account: account && { uid, gid },
    major: Number(readText(join(data, 'PG_VERSION'))),
  };
}

/** Builds the data under another name first, so that an interruption leaves none. Gives its path. */
export async function createCluster(
  folder: string,
  { path, env }: Installation,
  password: string,
  account?: Account,
): Promise<string> {
  const cluster = await placeCluster(folder, account);
  for (const leftover of listFolder(cluster)) {
    await fs.rm(leftover, { recursive: true, force: true, maxRetries: 5 });
  }
  const draft = await fs.mkdtemp(join(cluster, 'draft-'));
  const password_file = join(cluster, 'password');
  await fs.writeFile(password_file, password, { mode: 0o600 });
  for (const owned of [draft, password_file]) {
    if (account) await fs.chown(owned, account.uid, account.gid);
  }
  await outputOf(
    join(dirname(path), 'initdb'),
    [
      `--pgdata=${draft}`,
      `--username=${DATABASE_USER}`,
      `--pwfile=${password_file}`,
      '--auth=scram-sha-256',
      // Without these two, an unset LANG gives SQL_ASCII.
      '--encoding=UTF8',
      '--locale=C',
    ],
    { ...account, env },
  );
  await fs.rm(password_file);
  const data = join(cluster, 'data');
  await fs.rename(draft, data);
  return data;
}

/** Inside `folder`, unless the account cannot get there: then a link in `folder` records the place. */
async function placeCluster(
  folder: string,
  account?: Account,
): Promise<string> {
  const cluster = clusterIn(folder);
  if (existsSync(cluster)) return fs.realpath(cluster);
  const lost = unlessMissing(() => readlinkSync(cluster));
  if (lost) {
    throw new Error(
      `The database in ${lost} is gone. Restore it, or remove the link ${cluster} to start an empty one.`,
    );
  }
  const outside = account && !(await canEnter(account, folder));
  const place = outside ? join(systemFolder('data'), randomUUID()) : cluster;
  await fs.mkdir(place);
  await fs.chmod(place, account ? 0o711 : 0o700);
  if (outside) await fs.symlink(place, cluster);
  return fs.realpath(cluster);
}
