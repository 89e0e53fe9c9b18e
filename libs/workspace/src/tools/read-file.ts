import {
  byteLength,
  MAX_ARTIFACT_BYTES,
  type ToolResult,
  type TOOLS,
} from '@inquest/contracts';
import type { z } from 'zod';
import type { Evidence } from '../files/evidence';
import { linesOf, toArtifact, type Source } from '../files/source';
import { granted, locate, Misuse } from './locate';

export function readFile(
  evidence: Evidence,
  input: z.infer<typeof TOOLS.deep_read_file.input>,
): ToolResult {
  const { tree, sources } = evidence;
  const path = locate(evidence, input.path);
  const start_line = input.start_line ?? 1;
  const source = sources.has(path)
    ? sources.read(path, start_line)
    : granted(path, tree.read(path));
  return readRange(source, start_line, input.end_line ?? Infinity);
}

export function readRange(
  source: Source,
  start_line: number,
  last_line: number,
): ToolResult {
  const { path, line_count: total } = source;
  const wanted = Math.min(last_line, total);
  if (total === 0) return { text: `${path} is empty.` };
  if (start_line > total)
    throw new Misuse(
      `${path} ends at line ${total}. Give a start_line no higher than that.`,
    );
  if (wanted < start_line)
    throw new Misuse('end_line is before start_line. Give the lower first.');
  const end_line =
    start_line + countThatFit(linesOf(source, start_line, wanted)) - 1;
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

function countThatFit(lines: string[]): number {
  let bytes = 0;
  const over = lines.findIndex(
    (line) => (bytes += byteLength(line) + 1) > MAX_ARTIFACT_BYTES,
  );
  return over < 0 ? lines.length : over;
}

function readStartOfLine(source: Source, line: number): ToolResult {
  const [whole = ''] = linesOf(source, line, line);
  const room = new Uint8Array(MAX_ARTIFACT_BYTES - 1);
  const { read, written } = new TextEncoder().encodeInto(whole, room);
  return {
    text: `Line ${line} of ${source.line_count}. Cut: these are the first ${written} of its ${byteLength(whole)} bytes. deep_search_files shows the text around a match further on.`,
    artifact: toArtifact(
      source,
      { start_line: line, end_line: line },
      `${whole.slice(0, read)}\n`,
    ),
  };
}
