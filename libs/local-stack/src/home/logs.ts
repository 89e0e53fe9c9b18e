import { MIB } from '@inquest/contracts';
import {
  copyFileSync,
  openSync,
  readFileSync,
  statSync,
  truncateSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { listFolder, makePrivateFolder } from './files';

export const MAX_LOG_BYTES = 5 * MIB;

export function openLog(file: string): number {
  makePrivateFolder(dirname(file));
  return openSync(file, 'a', 0o600);
}

export function lastLines(file: string, from_byte = 0): string {
  const text = readFileSync(file).subarray(from_byte).toString();
  return text.trimEnd().split('\n').slice(-12).join('\n');
}

/** Keeps one older part of each log. Writers hold the file open to append, so it is emptied in place. */
export function rotateLogs(folder: string): void {
  for (const file of listFolder(folder)) {
    if (!file.endsWith('.log') || statSync(file).size < MAX_LOG_BYTES) continue;
    try {
      copyFileSync(file, `${file}.1`);
    } catch (error) {
      // On a full disk the room is worth more than the older part.
      if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
    }
    truncateSync(file);
  }
}
