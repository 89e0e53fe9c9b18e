import { rgPath } from '@vscode/ripgrep';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { Misuse } from '../sources/misuse';
import type { Scope } from '../sources/source';

const TIME_LIMIT_MS = 30_000;
const MAX_PATTERN_LENGTH = 1000;

export const stoppedEarly = (after: string): string =>
  `Stopped early, after ${after}. Narrow it with a longer query, path or glob.`;

/** A model's query or glob, if it can be an argument. */
export function checked(written: string): string {
  const pattern = written.replace(/^[\r\n]+|(?<![\r\n])[\r\n]+$/g, '');
  if (pattern.length > MAX_PATTERN_LENGTH || /[\r\n\0]/.test(pattern))
    throw new Misuse(
      `A query or glob is one line of at most ${MAX_PATTERN_LENGTH} characters, with no NUL. Use a part of it.`,
    );
  return pattern;
}

/** Runs ripgrep to its end. It reads `input` only until it has what it was asked for. */
export async function ripgrep(
  cwd: string,
  args: string[],
  input: AsyncIterable<Buffer> | Buffer[] = [],
): Promise<{ stdout: string; stderr: string }> {
  const child = spawn(rgPath, ['--no-config', ...args], {
    cwd,
    timeout: TIME_LIMIT_MS,
  });
  const [stdout, stderr] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
    pipeline(input, child.stdin).catch(unlessInputClosed),
  ]);
  if (child.signalCode)
    throw new Misuse(
      `Stopped early, after ${TIME_LIMIT_MS / 1000} seconds and with no result. Narrow it with path or glob.`,
    );
  // A complaint that is not about a path is about the pattern or the glob.
  const fault = /^rg: (?!DEBUG|[./\\]|\w:\\)([^]*?)(?:\n\n|$(?!\n.))/m.exec(
    stderr,
  );
  if (child.exitCode === 2 && fault)
    throw new Misuse(`${fault[1]}\nCorrect it, or search for plain text.`);
  return { stdout, stderr };
}

function unlessInputClosed(error: NodeJS.ErrnoException): void {
  const closed =
    /^(?:EPIPE|EOF|ECONNRESET|ERR_STREAM_(?:PREMATURE_CLOSE|DESTROYED))$/;
  if (!closed.test(error.code ?? '')) throw error;
}

/** A glob with a folder in it may be meant from the root or from the scope. */
export function globsOf({ path, glob }: Scope): string[] {
  const pattern = checked(glob ?? '')
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\.\//, '');
  if (/^[*/]*$/.test(pattern)) return [];
  if (path === '.' || !/^[^!].*\//.test(pattern)) return [pattern];
  return [pattern, `${path.replace(/[*?[\]{}!]/g, '\\$&')}/${pattern}`];
}
