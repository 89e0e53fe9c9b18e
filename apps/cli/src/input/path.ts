import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** The shell leaves `~` alone inside quotes and after `=`. */
export const absolutePath = (typed: string): string =>
  resolve(typed.replace(/^~(?=\/|$)/, homedir));
