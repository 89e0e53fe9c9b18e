import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { wrongUsage } from '../exit';

/** The shell leaves `~` alone inside quotes and after `=`. */
export const absolutePath = (typed: string): string =>
  resolve(typed.replace(/^~(?=\/|$)/, homedir));

/** Gives the system's reason why a file cannot be read as wrong usage. */
export const unreadable =
  (name: string) =>
  (error: unknown): never => {
    const { errno = 0 } = error as NodeJS.ErrnoException;
    const cause = getSystemErrorMap().get(errno)?.[1];
    throw cause ? wrongUsage(`Cannot read ${name}: ${cause}.`) : error;
  };
