// sweeper FOLDER [PID]: ends a test run's processes and removes its files, after PID has ended.
import {
  dataFolder,
  endLeftovers,
  endProcess,
  endRoster,
  homeOf,
  identify,
  isAlive,
  listFolder,
  lockHolder,
} from '@inquest/local-stack';
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const [scratch, owner_pid] = process.argv.slice(2);
if (!scratch) throw new Error('Usage: sweeper FOLDER [PID]');

const owner = owner_pid ? identify(Number(owner_pid)) : undefined;
while (owner && isAlive(owner) && existsSync(scratch)) await sleep(100);

await endRoster(join(scratch, 'processes'), { drain: false });
const owners = listFolder(scratch).filter((path) =>
  /^(home|servers)-/.test(basename(path)),
);
await Promise.all(owners.map(clear));
await remove(scratch);

/** A home has a stack of its own, and as root a database may lie outside its folder. */
async function clear(folder: string): Promise<void> {
  const home = homeOf({ INQUEST_HOME: folder });
  const supervisor = lockHolder(home.lock);
  if (supervisor) await endProcess(supervisor, 'SIGTERM', 5000);
  await endRoster(home.roster, { drain: false });
  const data = dataFolder(folder);
  if (!data) return;
  await endLeftovers(data);
  await remove(dirname(data));
}

function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 });
}
