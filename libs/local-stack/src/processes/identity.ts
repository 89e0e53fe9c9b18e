import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** Pids are reused, so a process is known by its pid and the moment it started. */
export interface ProcessId {
  pid: number;
  started: string;
}

export const POLL_MS = 20;

const hasProc = process.platform === 'linux';

/** Nothing for a process that has ended, reaped or not. */
export function identify(pid: number): ProcessId | undefined {
  const [state, started] = hasProc ? statusFromProc(pid) : statusFromPs(pid);
  return started && !state?.startsWith('Z') ? { pid, started } : undefined;
}

export function identifySelf(): ProcessId {
  const self = identify(process.pid);
  if (self) return self;
  throw new Error(
    'Cannot inspect processes here. The local stack needs Linux or macOS; on Windows, use WSL.',
  );
}

export function isAlive({ pid, started }: ProcessId): boolean {
  return identify(pid)?.started === started;
}

export function findProcesses(
  matches: (command_line: string) => boolean,
): ProcessId[] {
  return commandLines()
    .filter(([, command_line]) => matches(command_line))
    .flatMap(([pid]) => identify(pid) ?? []);
}

function signalProcess(id: ProcessId, signal: NodeJS.Signals): void {
  try {
    if (isAlive(id)) process.kill(id.pid, signal);
  } catch (error) {
    if (isAlive(id)) throw error;
  }
}

/** Asks a process to stop, kills it once patience runs out, and returns when it is gone. */
export async function endProcess(
  id: ProcessId,
  signal: NodeJS.Signals,
  patience_ms: number,
): Promise<void> {
  const deadline = performance.now() + patience_ms;
  signalProcess(id, signal);
  // A suspended process cannot act on the request.
  signalProcess(id, 'SIGCONT');
  while (isAlive(id)) {
    if (performance.now() > deadline) signalProcess(id, 'SIGKILL');
    await sleep(POLL_MS);
  }
}

function statusFromProc(pid: number): (string | undefined)[] {
  const stat = readProc(`${pid}/stat`);
  if (!stat) return [];
  // The fields follow the program's name, which may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const boot = readProc('sys/kernel/random/boot_id').trim();
  return [fields[0], `${boot}+${fields[19]}`];
}

function statusFromPs(pid: number): string[] {
  const [state = '', ...started] = ps('-o', 'stat=,lstart=', '-p', `${pid}`)
    .trim()
    .split(/\s+/);
  return [state, started.join('-')];
}

function commandLines(): [number, string][] {
  if (hasProc) {
    return readdirSync('/proc')
      .filter((name) => /^\d+$/.test(name))
      .map((pid) => [+pid, readProc(`${pid}/cmdline`).replaceAll('\0', ' ')]);
  }
  const rows = ps('-axww', '-o', 'pid=,command=').matchAll(/^ *(\d+) (.*)$/gm);
  return [...rows].map(([, pid, line = '']) => [Number(pid), line]);
}

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'utf8');
  } catch {
    return '';
  }
}

function ps(...args: string[]): string {
  const env = { LC_ALL: 'C', TZ: 'UTC' };
  return spawnSync('/bin/ps', args, { env, encoding: 'utf8' }).stdout ?? '';
}
