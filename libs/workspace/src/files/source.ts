import type { Artifact } from '@inquest/contracts';
import type { Span } from '@inquest/ranking';
import { maskSecrets } from '@inquest/secrets';
import { createHash } from 'node:crypto';

/** A text as agents see it: secrets masked, no BOM, no carriage returns. */
export interface Source {
  path: string;
  /** All of a workspace's file, but only a part of a large source. */
  lines: string[];
  lines_before: number;
  line_count: number;
  /** Of the whole text, where `lines` is not that. */
  digest?: string;
}

export function decodeSource(path: string, bytes: Uint8Array): Source {
  const text = new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
  const lines = maskSecrets(text).text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return { path, lines, lines_before: 0, line_count: lines.length };
}

export const linesOf = (
  { lines, lines_before }: Source,
  first: number,
  last: number,
): string[] => lines.slice(first - lines_before - 1, last - lines_before);

export const textOf = (lines: readonly string[]): string =>
  lines.map((line) => `${line}\n`).join('');

const sha256 = (text: string) =>
  createHash('sha256').update(text).digest('hex');

/** Digests are of masked text, so that nobody can test a guess at a secret against one. */
export function toArtifact(
  source: Source,
  { start_line, end_line }: Span,
  text = textOf(linesOf(source, start_line, end_line)),
): Artifact {
  const content = {
    path: source.path,
    start_line,
    end_line,
    digest: `sha256:${sha256(text)}`,
    file_digest: source.digest ?? `sha256:${sha256(textOf(source.lines))}`,
  };
  const id = `a-${sha256(JSON.stringify(content)).slice(0, 10)}`;
  return { id, ...content, text };
}
