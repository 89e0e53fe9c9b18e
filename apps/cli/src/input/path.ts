import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { wrongUsage } from '../exit';

/** The shell leaves `~` alone inside quotes and after `=`. */
export const absolutePath = (typed: string): string =>
  resolve(typed.replace(/^~(?=\/|$)/, homedir));

/** The system's words for a failed file operation, such as `permission denied`. */
export function causeOf(error: unknown): string | undefined {
  const { code, errno = 0 } = error as NodeJS.ErrnoException;
  // The system calls that an illegal operation.
  if (code === 'EISDIR') return 'it is a folder';
  return getSystemErrorMap().get(errno)?.[1];
}

/** Gives the system's reason why a file cannot be read as wrong usage. */
export const unreadable =
  (name: string) =>
  (error: unknown): never => {
    const cause = causeOf(error);
    throw cause ? wrongUsage(`Cannot read ${name}: ${cause}.`) : error;
  };
