import type { Artifact, Origin } from '@inquest/contracts';
import {
  maskedText,
  surroundingsOf,
  textOf,
  type LineSpan,
} from '@inquest/rules/evidence';
import { decodeText, hasStrayBytes, STRAY_BYTE } from '@inquest/text';
import { createHash } from 'node:crypto';
import type { Definition } from '../definitions/definition';

/** A text as agents see it: secrets masked, no terminal codes, and lines that end in `\n` alone. */
export interface NamedText {
  path: string;
  origin: Origin;
  /** All of a workspace's file, but only a part of a large snapshot. */
  lines: string[];
  lines_before: number;
  line_count: number;
  /** Of the whole text. `digestOf` works it out where it is not given. */
  digest?: string;
  /** It was not UTF-8, so some characters are lost. */
  has_stray_bytes?: boolean;
  /** Given where its path does not tell how to find them. */
  definitions?: Definition[];
  /** Lines that are shown with its outline, such as a commit's message. */
  opening?: LineSpan;
}

export const wholeText = (
  path: string,
  origin: Origin,
  lines: string[],
): NamedText => ({
  path,
  origin,
  lines,
  lines_before: 0,
  line_count: lines.length,
});

export function fileText(path: string, bytes: Uint8Array): NamedText {
  const text = decodeText(bytes);
  const lines = maskedText(path, text).split('\n');
  if (lines.at(-1) === '') lines.pop();
  return {
    ...wholeText(path, { kind: 'file' }, lines),
    has_stray_bytes: text.includes(STRAY_BYTE) && hasStrayBytes(bytes),
  };
}

export const linesOf = (
  { lines, lines_before }: NamedText,
  first: number,
  last: number,
): string[] => lines.slice(first - lines_before - 1, last - lines_before);

export const sha256 = (text: string): string =>
  createHash('sha256').update(text).digest('hex');

/** Digests are of masked text, so that nobody can test a guess at a secret against one. */
export const digestOf = (whole: NamedText): string =>
  (whole.digest ??= `sha256:${sha256(textOf(whole.lines))}`);

/** `text` is given where only a part of a long line is shown. */
export function toArtifact(
  whole: NamedText,
  { start_line, end_line }: LineSpan,
  {
    text = textOf(linesOf(whole, start_line, end_line)),
    ...labels
  }: Partial<Pick<Artifact, 'text' | 'symbol' | 'in_passing'>> = {},
): Artifact {
  const content = {
    path: whole.path,
    start_line,
    end_line,
    digest: `sha256:${sha256(text)}`,
    file_digest: digestOf(whole),
  };
  const id = `a-${sha256(JSON.stringify({ ...content, commit: whole.origin.commit })).slice(0, 10)}`;
  // Only a working tree's lines can move.
  const surroundings =
    whole.origin.kind === 'file'
      ? surroundingsOf(whole.lines, start_line - 1, end_line)
      : undefined;
  return { id, ...content, ...whole.origin, text, ...labels, surroundings };
}
