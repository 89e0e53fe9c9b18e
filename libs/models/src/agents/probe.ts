import { stat } from 'node:fs/promises';
import { Fault, unserved } from '../faults/fault';
import { runProgram, type ProcessOptions } from './program';

/** Asks a program about itself, which reaches no model. */
export type Probe = (args: string[]) => Promise<string>;

/** By path and modification time, so that an updated program is asked again. */
const answers = new Map<string, string>();

export const probeOf =
  (path: string, process_options: ProcessOptions): Probe =>
  async (args) => {
    const key = [path, (await stat(path)).mtimeMs, ...args].join(' ');
    const known = answers.get(key);
    if (known !== undefined) return known;
    const output = await runProgram(path, args, '', process_options).catch(
      (error: unknown) => {
        if (error instanceof Fault) throw error;
        throw new Fault({ cause: 'connection_lost', unserved: true });
      },
    );
    if (output.exit_code !== 0) return '';
    answers.set(key, output.stdout);
    return output.stdout;
  };

/** Flags change monthly, and a program that lacks one of its locks is not given a prompt. */
export function checkFlags(help: string, args: string[]): void {
  const listed = new Set(help.match(/--[a-z][\w-]*/g));
  const missing = args.filter((arg) => /^--/.test(arg) && !listed.has(arg));
  // A wrapper may print no help at all. The program behind it still rejects unknown flags.
  if (listed.size > 0 && missing.length > 0) {
    throw unserved(
      'model_gone',
      `This version lacks ${[...new Set(missing)].join(', ')}, which inquest needs to run it safely. Update the program.`,
    );
  }
}
