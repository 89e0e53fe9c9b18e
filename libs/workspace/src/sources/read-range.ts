import {
  byteLength,
  MAX_ARTIFACT_BYTES,
  type ToolResult,
} from '@inquest/contracts';
import { STRAY_BYTE } from '@inquest/text';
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
  if (end_line < start_line) return readPartOfLine(source, start_line, 1);
  const cut = `Cut at the size limit: it has ${total} lines. Continue with start_line ${end_line + 1}.`;
  const artifact = toArtifact(source, { start_line, end_line }, { symbol });
  const isGarbled =
    source.has_stray_bytes && artifact.text.includes(STRAY_BYTE);
  return {
    text: [
      ...(isGarbled
        ? [`${path} is not UTF-8: ${STRAY_BYTE} marks what is lost.`]
        : []),
      ...(end_line < wanted ? [cut] : []),
    ].join('\n'),
    artifacts: [artifact],
  };
}

function countThatFit(lines: string[]): number {
  let bytes = 0;
  const over = lines.findIndex(
    (line) => (bytes += byteLength(line) + 1) > MAX_ARTIFACT_BYTES,
  );
  return over < 0 ? lines.length : over;
}

/** A line from this column on, as far as the artifact has room. Columns count characters, from 1. */
export function readPartOfLine(
  source: NamedText,
  line: number,
  column: number,
  max_characters = MAX_ARTIFACT_BYTES,
): ToolResult {
  const [whole = ''] = linesOf(source, line, line);
  if (column > whole.length)
    throw new Misuse(
      `Line ${line} has ${whole.length} columns. Give a lower column, or none.`,
    );
  const rest = whole.slice(column - 1, column - 1 + max_characters);
  const room = new Uint8Array(MAX_ARTIFACT_BYTES - 1);
  const { read } = new TextEncoder().encodeInto(rest, room);
  const part = rest.slice(0, read).replace(/^\p{Cs}|\p{Cs}$/gu, '');
  const next = column + read;
  return {
    text:
      next > whole.length
        ? ''
        : `Cut: line ${line} has ${whole.length} columns. Continue with column ${next}.`,
    artifacts: [
      toArtifact(
        source,
        { start_line: line, end_line: line },
        { text: `${part}\n` },
      ),
    ],
  };
}
