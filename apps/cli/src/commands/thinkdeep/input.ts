import { MIB, type StepBody } from '@inquest/contracts';
import { accepted, readJson } from '@inquest/input';
import { isObject } from '@inquest/prelude';
import {
  stepFromFlags,
  type StepFlagValues,
} from '@inquest/rules/investigation';
import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { wrongUsage } from '../../exit';
import { absolutePath, causeOf } from '../../input/path';
import { readText } from '../../input/text';
import { attachFiles } from './files';

const MAX_INPUT_BYTES = 32 * MIB;

export async function readStep(
  flags: StepFlagValues,
  words: string[],
  input: string | undefined,
): Promise<StepBody> {
  const base = input === undefined ? {} : await readBody(input);
  return attachFiles(accepted(stepFromFlags(flags, words, base)));
}

async function readBody(source: string): Promise<object> {
  const tooLarge = () =>
    wrongUsage(`--input is over ${MAX_INPUT_BYTES / MIB} MiB.`);
  const read = readJson(await readText(source, MAX_INPUT_BYTES, tooLarge));
  if ('problem' in read)
    throw wrongUsage(`--input is not valid JSON: ${read.problem}.`);
  if (isObject(read.value)) return read.value;
  throw wrongUsage(
    '--input must be one JSON object, such as {"step": "…", "findings": "…"}.',
  );
}

/** Checked before the model is paid. */
export async function outputPath(typed: string): Promise<string> {
  const path = absolutePath(typed);
  const existing = await stat(path).catch(() => undefined);
  const cause = existing?.isDirectory()
    ? 'it is a folder'
    : await access(existing ? path : dirname(path), constants.W_OK).catch(
        causeOf,
      );
  if (cause)
    throw wrongUsage(`--output cannot be written to ${typed}: ${cause}.`);
  return path;
}
