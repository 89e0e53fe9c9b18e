import { makeFolder } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { join } from 'node:path';
import { writeJson } from '../home/files';
import { lockHolder, tryLock } from './lock';

it('has one holder until it is unlocked', () => {
  const lock = join(makeFolder(), 'lock');
  const unlock = tryLock(lock);
  expect(lockHolder(lock).pid).toBe(process.pid);
  expect(tryLock(lock)).toBeUndefined();
  unlock();
  expect(lockHolder(lock)).toBeUndefined();
  expect(tryLock(lock)).toBeDefined();
});

it("is not held by a process that merely has a dead holder's pid", () => {
  const lock = join(makeFolder(), 'lock');
  writeJson(join(lock, 'old'), {
    pid: process.pid,
    started: 'before a reboot',
  });
  expect(lockHolder(lock)).toBeUndefined();
  expect(tryLock(lock)).toBeDefined();
});
