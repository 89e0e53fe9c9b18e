import { fileURLToPath } from 'node:url';
import { isAlive, type ProcessId } from '../processes/identity';
import { readJson } from './files';
import type { Home } from './paths';

/** What the supervisor publishes while the whole stack is ready, and only then. */
export interface StackState {
  url: string;
  api_key: string;
  build_id: string;
  split: boolean;
  processes: ({ name: string } & ProcessId)[];
}

export function readyState(home: Home): StackState | undefined {
  const state = readJson<StackState>(home.state);
  return state?.processes.every(isAlive) ? state : undefined;
}

/** The build puts every program and chunk in one folder. */
export function builtFile(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

export function currentBuildId(): string {
  return readJson<{ id: string }>(builtFile('build.json'))?.id ?? 'unbuilt';
}
