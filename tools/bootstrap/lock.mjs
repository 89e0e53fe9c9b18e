import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ROOT } from '../build/freshness.mjs';

const LOCK = join(ROOT, '.nx/bootstrap-lock');

/**
 * Runs `work` in one process at a time. The lock is a folder holding a file named for its
 * holder's pid, and a rename onto a folder succeeds only while that is empty.
 */
export async function exclusively(work) {
  for (let tries = 0; !tryLock(); tries++) {
    if (tries === 50) {
      console.error(
        `Waiting for another install or build. If none is running, remove ${LOCK}`,
      );
    }
    await sleep(100);
  }
  try {
    return work();
  } finally {
    rmSync(join(LOCK, `${process.pid}`), { force: true });
  }
}

function tryLock() {
  mkdirSync(LOCK, { recursive: true });
  for (const pid of readdirSync(LOCK)) {
    if (isAnotherProcess(Number(pid))) return false;
    rmSync(join(LOCK, pid), { force: true });
  }
  const draft = mkdtempSync(`${LOCK}-`);
  writeFileSync(join(draft, `${process.pid}`), '');
  try {
    renameSync(draft, LOCK);
    return true;
  } catch (error) {
    rmSync(draft, { recursive: true });
    if (['ENOTEMPTY', 'EEXIST'].includes(error.code)) return false;
    throw error;
  }
}

function isAnotherProcess(pid) {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}
