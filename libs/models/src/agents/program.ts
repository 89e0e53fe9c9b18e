import { MIB } from '@inquest/contracts';
import { access, constants, stat } from 'node:fs/promises';
import { delimiter, isAbsolute, join } from 'node:path';
import { Fault, unserved } from '../faults/fault';
import type { Env } from '../provider';

const MAX_OUTPUT_BYTES = 32 * MIB;

/** Relative entries of `PATH` are skipped: they meant another process's directory. */
export async function findProgram(
  name: string,
  env: Env,
): Promise<string | undefined> {
  for (const folder of (env.PATH ?? '').split(delimiter).filter(isAbsolute)) {
    const path = join(folder, name);
    const runnable = await access(path, constants.X_OK)
      .then(async () => (await stat(path)).isFile())
      .catch(() => false);
    if (runnable) return path;
  }
  return undefined;
}

export interface ProcessOptions {
  cwd: string;
  env: Env;
  signal: AbortSignal;
}

export interface Output {
  stdout: string;
  stderr: string;
  /** Undefined when a signal ended it. */
  exit_code: number | undefined;
}

/** Runs a program in a process group of its own, none of which outlives the call. */
export async function runProgram(
  path: string,
  args: string[],
  input: string,
  { cwd, env, signal }: ProcessOptions,
): Promise<Output> {
  const { execa } = await import('execa');
  if (signal.aborted) {
    throw new Fault({ cause: 'connection_lost', unserved: true });
  }
  const child = execa(path, args, {
    cwd,
    env,
    extendEnv: false,
    input,
    detached: true,
    reject: false,
    maxBuffer: MAX_OUTPUT_BYTES,
  });
  const { pid } = child;
  if (pid === undefined) {
    const { code } = await child;
    throw unserved('model_gone', `It cannot start (${code}). Reinstall it.`);
  }
  const endGroup = () => {
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // The whole group has ended already.
    }
  };
  const abort = () => {
    endGroup();
    // A process that left the group could hold the pipes open for ever.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  child.once('exit', endGroup);
  signal.addEventListener('abort', abort);
  const { stdout, stderr, exitCode } = await child;
  signal.removeEventListener('abort', abort);
  signal.throwIfAborted();
  return { stdout, stderr, exit_code: exitCode };
}
