import { byteLength, KIB, MAX_TEXT_BYTES } from '@inquest/contracts';
import { wrongUsage } from '../exit';
import { readText } from './text';

/** Reading stops here. Text within the limit is smaller, even with CRLF line ends. */
const MAX_READ_BYTES = 3 * MAX_TEXT_BYTES;

/** The problem, from the command's words, a file or a pipe. `-` also names the pipe. */
export async function readProblem(
  words: string[],
  file: string | undefined,
  noun = 'problem',
): Promise<string> {
  if (file !== undefined && words.length > 0) {
    throw wrongUsage(`Give the ${noun} as words or with --file, not both.`);
  }
  const typed = words.join(' ');
  const piped = words.length === 0 ? !process.stdin.isTTY : typed === '-';
  const source = file ?? (piped ? '-' : undefined);

  const tooLarge = () =>
    wrongUsage(
      `The ${noun} is over ${MAX_TEXT_BYTES / KIB} KiB. Shorten it, or put the long part in a file of the workspace and name that file.`,
    );

  const text =
    source === undefined
      ? typed
      : await readText(source, MAX_READ_BYTES, tooLarge);
  const problem = text.replace(/\r\n?/g, '\n').trim();
  if (!problem) {
    throw wrongUsage(
      `The ${noun} is empty. Give it as words, with --file, or through a pipe.`,
    );
  }
  if (byteLength(problem) > MAX_TEXT_BYTES) throw tooLarge();
  return problem;
}
