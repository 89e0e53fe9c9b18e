import { mkdtempSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, readJson, writeJson } from '../home/files';
import { identifySelf, isAlive, type ProcessId } from './identity';

/**
 * A lock is a folder with one file, named for its holder. A rename onto a folder succeeds only
 * while that is empty, and a dead holder's file is removed by name, so there is never a second holder.
 *
 * Gives the function that unlocks, or nothing if a live process holds the lock.
 */
export function tryLock(lock: string): (() => void) | undefined {
  for (const { file, holder } of claims(lock)) {
    if (isAlive(holder)) return undefined;
    rmSync(file, { force: true });
  }
  const self = identifySelf();
  const name = `${self.pid}-${self.started}`;
  const draft = mkdtempSync(`${lock}-`);
  writeJson(join(draft, name), self);
  try {
    renameSync(draft, lock);
  } catch (error) {
    rmSync(draft, { recursive: true });
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOTEMPTY' || code === 'EEXIST') return undefined;
    throw error;
  }
  return () => rmSync(join(lock, name), { force: true });
}

export function lockHolder(lock: string): ProcessId | undefined {
  return claims(lock)
    .map(({ holder }) => holder)
    .find(isAlive);
}

function claims(lock: string): { file: string; holder: ProcessId }[] {
  return listFolder(lock).flatMap((file) => {
    const holder = readJson<ProcessId>(file);
    return holder ? [{ file, holder }] : [];
  });
}
