import {
  byteLength,
  MAX_ARTIFACT_BYTES,
  type ToolResult,
} from '@inquest/contracts';
import { Misuse } from './misuse';
import { linesOf, toArtifact, type NamedText } from './named-text';

/** As much of these lines as one artifact holds, and a remark if that is not all. */
export function readRange(
  source: NamedText,
  start_line: number,
  last_line: number,
  symbol?: string,
): ToolResult {
  const { path, line_count: total } = source;
  const wanted = Math.min(last_line, total);
  if (total === 0) return { text: `${path} is empty.`, artifacts: [] };
  if (start_line > total)
    throw new Misuse(
      `${path} ends at line ${total}. Give a start_line no higher than that.`,
    );
  if (wanted < start_line)
    throw new Misuse('end_line is before start_line. Give the lower first.');
  const end_line =
    start_line + countThatFit(linesOf(source, start_line, wanted)) - 1;
  if (end_line < start_line) return readStartOfLine(source, start_line);
  const cut = `Cut at the size limit: it has ${total} lines. Continue with start_line ${end_line + 1}.`;
  return {
    text: end_line < wanted ? cut : '',
    artifacts: [toArtifact(source, { start_line, end_line }, { symbol })],
  };
}

function countThatFit(lines: string[]): number {
  let bytes = 0;
  const over = lines.findIndex(
    (line) => (bytes += byteLength(line) + 1) > MAX_ARTIFACT_BYTES,
  );
  return over < 0 ? lines.length : over;
}

function readStartOfLine(source: NamedText, line: number): ToolResult {
  const [whole = ''] = linesOf(source, line, line);
  const room = new Uint8Array(MAX_ARTIFACT_BYTES - 1);
  const { read, written } = new TextEncoder().encodeInto(whole, room);
  return {
    text: `Line ${line} of ${source.line_count}. Cut: these are the first ${written} of its ${byteLength(whole)} bytes. deep_search_files shows the text around a match further on.`,
    artifacts: [
      toArtifact(
        source,
        { start_line: line, end_line: line },
        { text: `${whole.slice(0, read)}\n` },
      ),
    ],
  };
}
