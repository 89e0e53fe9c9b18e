import {
  byteLength,
  MAX_FILE_BYTES,
  MAX_STEP_FILE_BYTES,
  MIB,
  type CheckedFile,
  type Refusal,
} from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import { counted, decodeText, isBinary, visibleText } from '@inquest/text';

export interface FileRange {
  path: string;
  lines?: { start: number; end: number };
}

/** Reads `PATH` or `PATH:START-END`. */
export function fileRange(typed: string): FileRange {
  const [, path, start, end] = /^(.+):(\d+)-(\d+)$/.exec(typed) ?? [];
  return path
    ? { path, lines: { start: Number(start), end: Number(end) } }
    : { path: typed };
}

/** A file's bytes as the text that the model is shown, line ends as they are. */
export function fileText(
  path: string,
  bytes: Uint8Array,
): { content: string } | { unreadable: string } {
  if (isBinary(bytes)) return { unreadable: 'it is binary' };
  return { content: visibleText(path, decodeText(bytes)) };
}

export function excerpt(
  content: string,
  { lines }: FileRange,
): { content: string } | { unreadable: string } {
  if (!lines) return { content };
  const all = content.split(/(?<=\n)/);
  const { start, end } = lines;
  return start >= 1 && start <= end && start <= all.length
    ? { content: all.slice(start - 1, end).join('') }
    : {
        unreadable: `the range is not within its ${counted(all.length, 'line')}`,
      };
}

export const tooLarge = (message: string): Refusal => ({
  code: 'too_large',
  field: 'files_checked',
  message: `${message} Pass a range of lines, as PATH:START-END.`,
});

export const fileTooLarge = (path: string): Refusal =>
  tooLarge(`${path} is over ${MAX_FILE_BYTES / MIB} MiB.`);

export function overFileLimits(
  files: readonly CheckedFile[],
): Refusal | undefined {
  const sizes = files.flatMap((file) =>
    typeof file === 'object' && 'content' in file
      ? { path: file.path, bytes: byteLength(file.content) }
      : [],
  );
  const large = sizes.find(({ bytes }) => bytes > MAX_FILE_BYTES);
  if (large) return fileTooLarge(large.path);
  return sum(sizes, ({ bytes }) => bytes) > MAX_STEP_FILE_BYTES
    ? tooLarge(
        `The checked files are over ${MAX_STEP_FILE_BYTES / MIB} MiB in all.`,
      )
    : undefined;
}

export const missingRelevantFile = (path: string): Refusal => ({
  code: 'invalid_input',
  field: 'relevant_files',
  message: `relevant_files names ${path}, which does not exist.`,
});
