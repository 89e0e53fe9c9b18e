import { makeFolder } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import {
  closeSync,
  readdirSync,
  readFileSync,
  statSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { MAX_LOG_BYTES, openLog, rotateLogs } from './logs';

it('keeps two parts of a log that its writer holds open', () => {
  const folder = makeFolder();
  const file = join(folder, 'host.log');
  const log = openLog(file);
  for (const text of [
    'a'.repeat(MAX_LOG_BYTES),
    'b'.repeat(MAX_LOG_BYTES),
    'c',
  ]) {
    writeSync(log, text);
    rotateLogs(folder);
  }
  closeSync(log);
  expect(readdirSync(folder)).toEqual(['host.log', 'host.log.1']);
  expect(readFileSync(file, 'utf8')).toBe('c');
  expect(readFileSync(`${file}.1`, 'utf8')[0]).toBe('b');
  expect(statSync(`${file}.1`).mode & 0o777).toBe(0o600);
});
