import type { Artifact } from '@inquest/contracts';
import { maskSecrets, type Span } from '@inquest/core';
import { createHash } from 'node:crypto';

/** A text as agents see it: secrets masked, no BOM, no carriage returns. */
export interface Source {
  path: string;
  lines: string[];
}

export function decodeSource(path: string, bytes: Uint8Array): Source {
  const text = new TextDecoder().decode(bytes).replaceAll('\r\n', '\n');
  const lines = maskSecrets(text).text.split('\n');
  if (lines.at(-1) === '') lines.pop();
  return { path, lines };
}

export const textOf = (lines: readonly string[]): string =>
  lines.map((line) => `${line}\n`).join('');

const sha256 = (text: string) =>
  createHash('sha256').update(text).digest('hex');

/** Digests are of masked text, so that nobody can test a guess at a secret against one. */
export function toArtifact(
  { path, lines }: Source,
  { start_line, end_line }: Span,
  text = textOf(lines.slice(start_line - 1, end_line)),
): Artifact {
  const content = {
    path,
    start_line,
    end_line,
    digest: `sha256:${sha256(text)}`,
    file_digest: `sha256:${sha256(textOf(lines))}`,
  };
  const id = `a-${sha256(JSON.stringify(content)).slice(0, 10)}`;
  return { id, ...content, text };
}
