import type { ToolResult } from '@inquest/contracts';
import type { LineSpan } from '@inquest/rules/evidence';
import { lineRange } from '@inquest/text';
import { z } from 'zod';
import {
  enclosing,
  outlineOf,
  type Definition,
} from '../definitions/definition';
import { definitionsIn } from '../definitions/definitions';
import { findSymbol } from '../definitions/find-symbol';
import { withLastChanges } from '../history/last-changes';
import { Misuse } from '../sources/misuse';
import type { NamedText } from '../sources/named-text';
import { readPartOfLine, readRange } from '../sources/read-range';
import type { Sources } from '../sources/sources';
import { fit } from './fit';
import { defineTool, remark } from './tool';

/** With no range, a file or a class that is longer than this gives its outline. */
const MAX_WHOLE_LINES = 150;
const MAX_NAMESAKES_READ = 3;

const line = z.coerce.number().int().min(1).optional();

const Input = z.object({
  path: z.string().optional(),
  symbol: z.string().optional(),
  start_line: line,
  end_line: line,
  column: line,
  blame: z.boolean().optional(),
});

export const readFile = defineTool({
  name: 'deep_read_file',
  description:
    'Read lines of a file, or a symbol such as Class.method (then path is optional). With neither, a long file gives its outline.',
  history: {
    description: 'path may be FILE@REF, or @commits/REF for a diff.',
    argument: 'blame',
  },
  input: Input,
  async run(input, context) {
    const result = await read(input, context.sources);
    return input.blame ? withLastChanges(result, context) : result;
  },
});

async function read(
  { symbol, start_line, end_line, column, ...input }: z.infer<typeof Input>,
  sources: Sources,
): Promise<ToolResult> {
  const path = sources.locate(input.path);
  const hasRange = (start_line ?? end_line) !== undefined;
  if (symbol && !hasRange) return readSymbol(sources, path, symbol);
  const text = await sources.at(path).read(path, start_line ?? 1);
  // Some models fill in every argument, and column 1 is where any read starts.
  if (column && column > 1)
    return readPartOfLine(text, start_line ?? 1, column);
  const span = {
    start_line: start_line ?? 1,
    end_line: Math.min(end_line ?? Infinity, text.line_count),
  };
  const definitions = await definitionsIn(text);
  if (hasRange || !isLong(span) || definitions.length <= 1)
    return readRange(
      text,
      span.start_line,
      span.end_line,
      enclosing(definitions, span)?.name,
    );
  const { opening } = text;
  return {
    ...outline(text, definitions, `${path} has ${text.line_count} lines`),
    artifacts: opening
      ? readRange(text, opening.start_line, opening.end_line).artifacts
      : [],
  };
}

const isLong = ({ start_line, end_line }: LineSpan) =>
  end_line - start_line >= MAX_WHOLE_LINES;

function outline(
  { path }: NamedText,
  definitions: Definition[],
  lead: string,
): ToolResult {
  const { lines, cut } = fit(outlineOf(definitions), Infinity);
  return remark(
    `${lead}. Read a symbol or a range of ${path}:`,
    ...lines,
    ...(cut ? ['Cut: search for the rest.'] : []),
  );
}

async function readSymbol(
  sources: Sources,
  path: string,
  symbol: string,
): Promise<ToolResult> {
  const found = await findSymbol(sources, path, symbol);
  if (found.length === 0)
    throw new Misuse(
      `No definition of ${symbol} was found in ${path === '.' ? 'the workspace' : path}. Search for it.`,
    );
  const results = found
    .slice(0, MAX_NAMESAKES_READ)
    .map(({ text, definition, members }) =>
      isLong(definition) && members.length > 1
        ? outline(
            text,
            members,
            `${definition.name} is at lines ${definition.start_line}-${definition.end_line}`,
          )
        : readRange(
            text,
            definition.start_line,
            definition.end_line,
            definition.name,
          ),
    );
  const others = found
    .slice(MAX_NAMESAKES_READ)
    .map(
      ({ text: { path }, definition }) =>
        `Also: ${lineRange({ path, ...definition })} ${definition.name}`,
    );
  return {
    text: [...results.map(({ text }) => text), ...fit(others, 20).lines]
      .filter(Boolean)
      .join('\n'),
    artifacts: results.flatMap(({ artifacts }) => artifacts),
  };
}
