import type { Artifact, Citation } from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { blockOpeners } from './blocks';
import { covers, linesIn, numbersIn, spansOf, textOf } from './lines';

const CONTEXT_LINES = 1;
/** Of a longer citation, the middle is left out. */
const MAX_LINES_SHOWN = 40;

/**
 * The cited lines with those around them and those that open their blocks, by file and in order.
 * Each keeps the id and the digests of the artifact that it is cut from.
 */
export function inContext(
  citations: readonly Citation[],
  artifacts: Record<string, Artifact>,
): Artifact[] {
  const taken = new Set<string>();
  const slices = citations.flatMap((citation) => {
    const artifact = present(
      artifacts[citation.artifact_id],
      `artifact ${citation.artifact_id}`,
    );
    const lines = linesIn(artifact.text);
    const keyOf = (line: number) =>
      `${artifact.path} ${artifact.file_digest} ${line} ${lines[line - artifact.start_line]}`;
    const cited = numbersIn({
      start_line: citation.start_line - CONTEXT_LINES,
      end_line: citation.end_line + CONTEXT_LINES,
    });
    const wanted = [
      ...blockOpeners(lines, citation.start_line - artifact.start_line).map(
        (index) => artifact.start_line + index,
      ),
      ...cited.toSpliced(
        MAX_LINES_SHOWN / 2,
        Math.max(0, cited.length - MAX_LINES_SHOWN),
      ),
    ].filter(
      (line) =>
        covers(artifact, { start_line: line, end_line: line }) &&
        !taken.has(keyOf(line)),
    );
    for (const line of wanted) taken.add(keyOf(line));
    return spansOf(wanted).map((span) => ({
      ...artifact,
      ...span,
      text: textOf(
        lines.slice(
          span.start_line - artifact.start_line,
          span.end_line - artifact.start_line + 1,
        ),
      ),
    }));
  });
  const paths = slices.map(({ path }) => path);
  return slices.sort(
    (a, b) =>
      paths.indexOf(a.path) - paths.indexOf(b.path) ||
      a.start_line - b.start_line,
  );
}
