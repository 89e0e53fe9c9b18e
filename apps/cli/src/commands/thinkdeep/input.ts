import {
  MIB,
  Refused,
  type CheckedFile,
  type StepBody,
} from '@inquest/contracts';
import { accepted, readJson } from '@inquest/input';
import { isObject } from '@inquest/prelude';
import {
  excerpt,
  fileRange,
  fileText,
  missingRelevantFile,
  overFileLimits,
  stepFromFlags,
  type StepFlagValues,
} from '@inquest/rules/investigation';
import { maskSecrets } from '@inquest/secrets';
import { constants, existsSync } from 'node:fs';
import { access, readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { wrongUsage } from '../../exit';
import { absolutePath, causeOf } from '../../input/path';
import { readText } from '../../input/text';
import { notify } from '../../terminal/screen';

const MAX_INPUT_BYTES = 32 * MIB;
/** A range may come from a file far too large to send whole, such as a log. */
const MAX_READ_BYTES = 128 * MIB;

/** The step with its files read, since the gateway may be on another machine. */
export async function readStep(
  flags: StepFlagValues,
  words: string[],
  input: string | undefined,
): Promise<StepBody> {
  const base = input === undefined ? {} : await readBody(input);
  return attachFiles(accepted(stepFromFlags(flags, words, base)));
}

export async function attachFiles(body: StepBody): Promise<StepBody> {
  if (body.workspace_id) return body;

  const missing = body.relevant_files?.find(
    (typed) => !existsSync(absolutePath(fileRange(typed).path)),
  );
  if (missing) throw new Refused(missingRelevantFile(missing));
  const files_checked: CheckedFile[] = [];
  for (const file of body.files_checked ?? [])
    files_checked.push(
      typeof file === 'string'
        ? { path: file, ...(await readChecked(file, body.no_mask)) }
        : file,
    );
  const refusal = overFileLimits(files_checked);
  if (refusal) throw new Refused(refusal);
  return { ...body, files_checked };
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

async function readChecked(
  typed: string,
  no_mask = false,
): Promise<{ content: string } | { unreadable: string }> {
  const range = fileRange(typed);
  const path = absolutePath(range.path);
  try {
    const stats = await stat(path);
    if (!stats.isFile())
      return {
        unreadable: stats.isDirectory()
          ? 'it is a folder'
          : 'it is not a regular file',
      };
    if (stats.size > MAX_READ_BYTES)
      return {
        unreadable: `it is over ${MAX_READ_BYTES / MIB} MiB; copy the lines that matter to a smaller file`,
      };
    const whole = fileText(range.path, await readFile(path));
    if ('unreadable' in whole) return whole;
    const lines = excerpt(whole.content, range);
    if (no_mask || !range.lines || 'unreadable' in lines) return lines;
    // The gateway masks what it is sent, but cannot tell that a range begins inside a secret.
    const masked = excerpt(maskSecrets(whole.content).text, range);
    if (
      'unreadable' in masked ||
      masked.content === maskSecrets(lines.content).text
    )
      return lines;
    notify(`warning: Masked the secret that ${typed} cuts through.`);
    return masked;
  } catch (error) {
    const unreadable = causeOf(error);
    if (unreadable) return { unreadable };
    throw error;
  }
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
