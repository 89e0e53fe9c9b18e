import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtProgram } from '../checkout';

/**
 * Everything that a test run makes lies in one scratch folder, and every process is on that
 * folder's roster. The sweeper clears both when the run's owner ends, however it ends.
 * Under Jest the global setup names the folder and the owner; elsewhere this process is the owner.
 */
const shared = process.env.INQUEST_TEST_SCRATCH;
const owner_pid = process.env.INQUEST_TEST_OWNER ?? `${process.pid}`;
const folder =
  shared ??
  join(realpathSync(tmpdir()), `inquest-${randomBytes(6).toString('hex')}`);

/** Made on first use, so a run of pure tests pays nothing. */
export function scratchFolder(): string {
  const sweeper = [builtProgram('sweeper'), folder];
  if (!mkdirSync(folder, { recursive: true })) return folder;
  // As root, PostgreSQL runs under another account, which must pass through.
  chmodSync(folder, 0o711);
  spawn(process.execPath, [...sweeper, owner_pid], {
    cwd: '/',
    detached: true,
    stdio: 'ignore',
  }).unref();
  if (!shared) process.on('exit', () => spawnSync(process.execPath, sweeper));
  return folder;
}

export function scratchRoster(): string {
  return join(scratchFolder(), 'processes');
}

/** A new empty folder that is removed with the run. */
export function makeFolder(label = 'folder'): string {
  const made = mkdtempSync(join(scratchFolder(), `${label}-`));
  chmodSync(made, 0o711);
  return made;
}
