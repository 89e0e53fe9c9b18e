import {
  byteLength,
  MAX_ARTIFACT_BYTES,
  type ToolResult,
  type TOOLS,
} from '@inquest/contracts';
import type { z } from 'zod';
import { toArtifact, type Source } from '../files/source';
import type { Tree } from '../files/tree';
import { granted, locate, Misuse } from './locate';

export function readFile(
  tree: Tree,
  input: z.infer<typeof TOOLS.deep_read_file.input>,
): ToolResult {
  const path = locate(tree, input.path);
  const source = granted(path, tree.read(path));
  const total = source.lines.length;
  const start_line = input.start_line ?? 1;
  const wanted = Math.min(input.end_line ?? total, total);
  if (total === 0) return { text: `${path} is empty.` };
  if (start_line > total)
    throw new Misuse(
      `${path} ends at line ${total}. Give a start_line no higher than that.`,
    );
  if (wanted < start_line)
    throw new Misuse('end_line is before start_line. Give the lower first.');
  const end_line = lastThatFits(source.lines, start_line, wanted);
  if (end_line < start_line) return readStartOfLine(source, start_line);
  const cut =
    end_line < wanted
      ? ` Cut at the size limit: continue with start_line ${end_line + 1}.`
      : '';
  return {
    text: `Lines ${start_line}-${end_line} of ${total}.${cut}`,
    artifact: toArtifact(source, { start_line, end_line }),
  };
}

function lastThatFits(lines: string[], first: number, last: number): number {
  let bytes = 0;
  for (let line = first; line <= last; line++) {
    bytes += byteLength(lines[line - 1] ?? '') + 1;
    if (bytes > MAX_ARTIFACT_BYTES) return line - 1;
  }
  return last;
}

function readStartOfLine(source: Source, line: number): ToolResult {
  const whole = source.lines[line - 1] ?? '';
  const room = new Uint8Array(MAX_ARTIFACT_BYTES - 1);
  const { read, written } = new TextEncoder().encodeInto(whole, room);
  return {
    text: `Line ${line} of ${source.lines.length}. Cut: these are the first ${written} of its ${byteLength(whole)} bytes. deep_search_files shows the text around a match further on.`,
    artifact: toArtifact(
      source,
      { start_line: line, end_line: line },
      `${whole.slice(0, read)}\n`,
    ),
  };
}
