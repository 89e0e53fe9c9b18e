import { MIB } from '@inquest/contracts';
import { existsSync, statfsSync, type StatsFs } from 'node:fs';
import { dirname } from 'node:path';
import { dataFolder } from '../servers/cluster';
import type { Home } from './paths';

/** PostgreSQL cannot recover from a crash without a new segment of its log. */
const MIN_START_MIB = 32;

export function nearestFolder(path: string): string {
  return existsSync(path) ? path : nearestFolder(dirname(path));
}

/** The disk that holds the database, or will. */
export function databaseDisk({ folder }: Home): [folder: string, StatsFs] {
  const place = dataFolder(folder) ?? nearestFolder(folder);
  return [place, statfsSync(place)];
}

/** Why no process of the stack can start, if the disk is the reason. */
export function fullDisk(home: Home): string | undefined {
  const [folder, { bavail, bsize }] = databaseDisk(home);
  return bavail * bsize < MIN_START_MIB * MIB
    ? `The disk of ${folder} is full. Free some room. A stack that was running then goes on by itself.`
    : undefined;
}
