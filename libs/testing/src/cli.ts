import {
  enrol,
  identify,
  NATS,
  obtain,
  POSTGRES,
  type Environment,
} from '@inquest/local-stack';
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { builtProgram } from './checkout';
import { cleanEnvironment } from './environment';
import { makeFolder, scratchFolder, scratchRoster } from './scratch/scratch';
import { machine } from './servers';

export interface CliOptions {
  /** Added to a clean environment. Name a stack: `INQUEST_URL` and `INQUEST_API_KEY`, or a `makeHome()`. */
  env?: Environment;
  cwd?: string;
  stdin?: string | Buffer;
  /** Another copy of `inquest.js`. */
  script?: string;
}

export interface CliResult {
  stdout: string;
  stderr: string;
  /** Null if a signal ended it. */
  code: number | null;
}

export function runCli(
  args: string[],
  options?: CliOptions,
): Promise<CliResult> {
  return startCli(args, options).done;
}

/** For a test that watches or signals the command while it runs. */
export function startCli(
  args: string[],
  {
    env,
    cwd = scratchFolder(),
    stdin,
    script = builtProgram('inquest'),
  }: CliOptions = {},
): { child: ChildProcessWithoutNullStreams; done: Promise<CliResult> } {
  const child = spawn(process.execPath, [script, ...args], {
    env: cleanEnvironment(env),
    cwd,
  });
  const id = child.pid && identify(child.pid);
  if (id) {
    const shutdown = { stage: 0, signal: 'SIGKILL', patience_ms: 0 } as const;
    child.once('exit', enrol(scratchRoster(), { ...id, shutdown }));
  }
  // A command may exit without reading its input.
  child.stdin.on('error', () => {}).end(stdin);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream]
      .setEncoding('utf8')
      .on('data', (text: string) => (output[stream] += text));
  }
  const done = once(child, 'close').then(() => ({
    ...output,
    code: child.exitCode,
  }));
  return { child, done };
}

/** A folder for `INQUEST_HOME`. The stack that a command starts there ends with the test run. */
export async function makeHome(): Promise<string> {
  // A clean environment can find the servers, but cannot fetch them.
  for (const kind of [POSTGRES, NATS]) {
    await obtain({ kind, env: machine.env }, machine.notify);
  }
  return makeFolder('home');
}
