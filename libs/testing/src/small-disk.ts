import { MIB } from '@inquest/contracts';
import { execFileSync, spawnSync } from 'node:child_process';
import { open, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { makeFolder } from './scratch/scratch';

const BLOCK = Buffer.alloc(MIB);

export interface SmallDisk {
  folder: string;
  /** Takes all the room but this much. */
  fill(leave_mib?: number): Promise<void>;
  free(): Promise<void>;
  unmount(): void;
}

/** A file system in memory that a test may fill. None where it cannot be mounted, which takes root on Linux. */
export function mountSmallDisk(
  size_mib: number,
  folder = makeFolder('disk'),
): SmallDisk | undefined {
  const options = `size=${size_mib}m,mode=711`;
  if (
    spawnSync('mount', ['-t', 'tmpfs', '-o', options, 'tmpfs', folder])
      .status !== 0
  )
    return undefined;
  const filler = join(folder, 'filler');
  return {
    folder,
    async fill(leave_mib = 0) {
      const file = await open(filler, 'a');
      try {
        // Bounded, so that it could never fill another disk.
        for (let written = 0; written <= size_mib; written++) {
          const { bavail, bsize } = await statfs(folder);
          if (bavail * bsize <= leave_mib * MIB) break;
          await file.write(BLOCK);
        }
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
      } finally {
        await file.close();
      }
    },
    free: () => rm(filler, { force: true }),
    unmount: () => void execFileSync('umount', ['--lazy', folder]),
  };
}
