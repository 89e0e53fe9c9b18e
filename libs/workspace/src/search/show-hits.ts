import type { Artifact } from '@inquest/contracts';
import {
  isBlank,
  numbersIn,
  showExcerpts,
  spansOf,
  type LineSpan,
} from '@inquest/rules/evidence';
import { enclosing, ownName, type Definition } from '../definitions/definition';
import { definitionsIn } from '../definitions/definitions';
import { linesOf, toArtifact, type NamedText } from '../sources/named-text';
import type { Match } from '../sources/source';
import { aroundMatch, isLongLine } from './run-search';

/** More hits than this are a list to choose from, and their context would go unread. */
const MAX_HITS_WITH_CONTEXT = 12;

/** Hits by file, each with the definition that it is in. Files that define what was sought come first. */
export async function showHits(
  matches: Match[],
  query: string,
): Promise<{ shown: string[]; artifacts: Artifact[] }> {
  const context = matches.length > MAX_HITS_WITH_CONTEXT ? 0 : 1;
  const files = [];
  for (const text of new Set(matches.map(({ within }) => within))) {
    const own = matches.filter(({ within }) => within === text);
    const definitions = await definitionsIn(text);
    const defines = definitions.some(
      (definition) =>
        own.some(({ line }) => line === definition.name_line) &&
        query.toLowerCase().includes(ownName(definition).toLowerCase()),
    );
    files.push({ defines, hits: hitsIn(text, own, definitions, context) });
  }
  const hits = files
    .sort((a, b) => Number(b.defines) - Number(a.defines))
    .flatMap((file) => file.hits);
  return {
    shown: showExcerpts(hits.map(({ shown }) => shown)),
    artifacts: hits.map(({ artifact }) => artifact),
  };
}

/** A read of a long line starts at a column, so the hit names its own. */
function withColumn(match: Match) {
  const { part, marked, column } = aroundMatch(match);
  return { part, marked: column > 1 ? `(column ${column}) ${marked}` : marked };
}

/** A long line stands alone, since only a part of it is shown. */
function hitsIn(
  text: NamedText,
  matches: Match[],
  definitions: Definition[],
  context: number,
) {
  const isShort = (line: number) =>
    line > text.lines_before &&
    linesOf(text, line, line).some(
      (whole) => !isBlank(whole) && !isLongLine(whole),
    );
  const hit = (
    span: LineSpan,
    line: number,
    part?: { part: string; marked: string },
  ) => {
    const definition = enclosing(definitions, {
      start_line: line,
      end_line: line,
    });
    const artifact = toArtifact(text, span, {
      text: part && `${part.part}\n`,
      symbol: definition?.name,
      in_passing: true,
    });
    const symbol =
      definition &&
      `${definition.name} (${definition.start_line}-${definition.end_line})`;
    return {
      artifact,
      shown: {
        ...artifact,
        symbol,
        text: part ? `${part.marked}\n` : artifact.text,
      },
    };
  };
  const short = matches.map(({ line }) => line).filter(isShort);
  const around = short.flatMap((line) =>
    numbersIn({ start_line: line - context, end_line: line + context }),
  );
  return [
    ...spansOf(around.filter(isShort)).map((span) =>
      hit(
        span,
        short.find((line) => line >= span.start_line) ?? span.start_line,
      ),
    ),
    ...matches
      .filter(({ line }) => !isShort(line))
      .map((match) =>
        hit(
          { start_line: match.line, end_line: match.line },
          match.line,
          withColumn(match),
        ),
      ),
  ].sort((a, b) => a.artifact.start_line - b.artifact.start_line);
}
