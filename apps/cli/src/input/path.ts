import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { wrongUsage } from '../exit';

/** The shell leaves `~` alone inside quotes and after `=`. */
export const absolutePath = (typed: string): string =>
  resolve(typed.replace(/^~(?=\/|$)/, homedir));

/** The system's words for a failed file operation, such as `permission denied`. */
export const causeOf = (error: unknown): string | undefined =>
  getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];

/** Gives the system's reason why a file cannot be read as wrong usage. */
export const unreadable =
  (name: string) =>
  (error: unknown): never => {
    const cause = causeOf(error);
    throw cause ? wrongUsage(`Cannot read ${name}: ${cause}.`) : error;
  };
