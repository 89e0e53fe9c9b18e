import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { outputOf } from '../processes/output';

export interface Account {
  uid: number;
  gid: number;
}

/** What root keeps outside its home, which no other user can enter. */
export const SYSTEM_FOLDER = '/var/lib/inquest';

export const isRoot = () => process.getuid?.() === 0;

/** PostgreSQL refuses to run as root. For anyone else there is no account to switch to. */
export async function unprivilegedAccount(): Promise<Account | undefined> {
  if (!isRoot()) return undefined;
  return accountOf('postgres').catch(() => accountOf('nobody'));
}

export function canEnter(account: Account, folder: string): Promise<boolean> {
  return outputOf('/bin/sh', ['-c', 'cd "$0"', folder], account).then(
    () => true,
    () => false,
  );
}

/** A folder that every account can pass through, whatever the umask. */
export function systemFolder(name: string): string {
  const folder = join(SYSTEM_FOLDER, name);
  for (const level of [SYSTEM_FOLDER, folder]) {
    if (existsSync(level)) continue;
    mkdirSync(level, { recursive: true });
    chmodSync(level, 0o755);
  }
  return folder;
}

async function accountOf(name: string): Promise<Account> {
  const id = async (flag: string) =>
    Number(await outputOf('/usr/bin/id', [flag, name]));
  return { uid: await id('-u'), gid: await id('-g') };
}
