import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';

/** Keeps the newest of a folder's files that fit. Other processes may be doing the same. */
export async function removeOldest(
  folder: string,
  isOurs: (name: string) => boolean,
  { max_bytes, max_age_ms }: { max_bytes: number; max_age_ms: number },
): Promise<void> {
  const files = [];
  for (const name of (await readdir(folder)).filter(isOurs)) {
    const path = join(folder, name);
    const stats = await stat(path).catch(() => undefined);
    if (stats) files.push({ path, bytes: stats.size, at: stats.mtimeMs });
  }
  let kept = 0;
  for (const { path, bytes, at } of files.sort((a, b) => b.at - a.at)) {
    if (kept + bytes <= max_bytes && at > Date.now() - max_age_ms)
      kept += bytes;
    else await rm(path, { force: true });
  }
}
