import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { listFolder, readJson, writeJson } from '../home/files';
import { endProcess, isAlive, type ProcessId } from './identity';

/** How to end a process. Lower stages end first, so services drain while their servers are up. */
export interface Shutdown {
  stage: number;
  signal: NodeJS.Signals;
  patience_ms: number;
}

interface Entry extends ProcessId {
  shutdown: Shutdown;
}

/**
 * A roster is a folder with a file for each running process, so that they can be
 * found after whoever started them was killed. Gives the function that removes the entry.
 */
export function enrol(roster: string, entry: Entry): () => void {
  const file = join(roster, `${entry.pid}.json`);
  writeJson(file, entry);
  return () => rmSync(file, { force: true });
}

/** Says whether any of them was still running. */
export async function endRoster(
  roster: string,
  { drain = true } = {},
): Promise<boolean> {
  const files = listFolder(roster).filter((file) => file.endsWith('.json'));
  const entries = files.flatMap((file) => readJson<Entry>(file) ?? []);
  const running = entries.filter(isAlive);
  const lost = entries.filter((entry) => !running.includes(entry));
  await inStages(running, ({ shutdown, ...id }) => {
    // A service cannot drain once a server of its own is gone.
    const stranded = lost.some((gone) => gone.shutdown.stage > shutdown.stage);
    const kill = stranded || (!drain && shutdown.signal === 'SIGTERM');
    return endProcess(
      id,
      kill ? 'SIGKILL' : shutdown.signal,
      shutdown.patience_ms,
    );
  });
  for (const file of files) rmSync(file, { force: true });
  return running.length > 0;
}

export async function inStages<T extends { shutdown: Shutdown }>(
  members: T[],
  end: (member: T) => Promise<unknown>,
): Promise<void> {
  const stages = new Set(members.map(({ shutdown }) => shutdown.stage));
  for (const stage of [...stages].sort((a, b) => a - b)) {
    const due = members.filter(({ shutdown }) => shutdown.stage === stage);
    await Promise.all(due.map(end));
  }
}
