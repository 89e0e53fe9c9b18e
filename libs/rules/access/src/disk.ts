import { MIB } from '@inquest/contracts';

/** Room for the runs under way to finish, and for deleting, which writes too. */
export const DEFAULT_MIN_FREE_MIB = 256;

/** Why no new work is taken, if the disk of this folder is too full for it. */
export function diskProblem(
  folder: string,
  { bavail, bsize }: { bavail: number; bsize: number },
  min_free_mib: number,
): string | undefined {
  const free_mib = Math.floor((bavail * bsize) / MIB);
  return free_mib < min_free_mib
    ? `The disk of ${folder} has ${free_mib} MiB free, and new work needs ${min_free_mib} (INQUEST_MIN_FREE_MIB). Free some room, and it is taken again.`
    : undefined;
}
