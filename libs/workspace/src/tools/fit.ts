import { byteLength, MAX_ARTIFACT_BYTES } from '@inquest/contracts';

/** Leaves room for the remarks after the lines. */
const MAX_BYTES = MAX_ARTIFACT_BYTES - 1024;

/** As many of the first lines as one result holds. */
export function fit(
  lines: Iterable<string>,
  maxLines: number,
): { lines: string[]; cut: boolean } {
  const kept: string[] = [];
  let bytes = 0;
  for (const line of lines) {
    bytes += byteLength(line) + 1;
    if (kept.length === maxLines || bytes > MAX_BYTES)
      return { lines: kept, cut: true };
    kept.push(line);
  }
  return { lines: kept, cut: false };
}

/** A text of at most about `length` characters, with the cut marked. */
export const shorten = (text: string, length: number): string =>
  text.length > length
    ? `${text.slice(0, length).replace(/\p{Cs}$/u, '')}…`
    : text;
