import { stat } from 'node:fs/promises';
import { Fault, unserved } from '../faults/fault';
import { runProgram, type Surroundings } from './program';

/** By path and modification time, so that an update is checked again. */
const checked = new Set<string>();

/** Flags change monthly, and a program that lacks one of its locks is not given a prompt. */
export async function checkFlags(
  path: string,
  help_args: string[],
  args: string[],
  surroundings: Surroundings,
): Promise<void> {
  const flags = new Set(args.filter((arg) => arg.startsWith('--')));
  const version = [path, (await stat(path)).mtimeMs, ...flags].join(' ');
  if (checked.has(version)) return;

  const { stdout, stderr } = await runProgram(
    path,
    help_args,
    '',
    surroundings,
  ).catch((error: unknown) => {
    if (error instanceof Fault) throw error;
    throw new Fault({ cause: 'connection_lost', unserved: true });
  });
  const listed = new Set(`${stdout}\n${stderr}`.match(/--[a-z][\w-]*/g));
  const missing = [...flags].filter((flag) => !listed.has(flag));
  // A wrapper may print no help at all. The program behind it still rejects unknown flags.
  if (listed.size > 0 && missing.length > 0) {
    throw unserved(
      'model_gone',
      `This version lacks ${missing.join(', ')}, which inquest needs to run it safely. Update the program.`,
    );
  }
  checked.add(version);
}
