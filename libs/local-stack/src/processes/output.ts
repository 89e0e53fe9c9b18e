import { execFile, type ExecFileOptions } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs a program to its end and gives its stdout. A failure's message holds its stderr. */
export async function outputOf(
  command: string,
  args: string[],
  options: ExecFileOptions = {},
): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args, {
    cwd: '/',
    timeout: 600_000,
    ...options,
    encoding: 'utf8',
  });
  return stdout;
}
