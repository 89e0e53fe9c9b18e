import type { Artifact, Citation } from '@inquest/contracts';
import { isBlank, linesIn, overlap, type LineSpan } from './lines';
import { anchorIn } from './recheck';

export function citationOf(artifact: Artifact, span: LineSpan): Citation {
  const {
    kind,
    commit,
    search,
    query,
    path,
    id: artifact_id,
    file_digest: digest,
  } = artifact;
  const { start_line, end_line } = span;
  const quote = linesIn(artifact.text)
    .slice(start_line - artifact.start_line, end_line - artifact.start_line + 1)
    .join('\n');
  const anchor = kind === 'file' ? anchorIn(artifact, span) : undefined;
  return {
    path,
    start_line,
    end_line,
    kind,
    commit,
    search,
    query,
    quote,
    digest,
    artifact_id,
    status: 'current',
    anchor,
  };
}

const MAX_PARTS_OF_A_LINE = 8;

/** A long line is shown in parts, and its number does not say which is meant. So the latest few are all cited. */
function partsBeside(artifact: Artifact, version: Artifact[]): Artifact[] {
  const { start_line, end_line } = artifact;
  if (start_line < end_line) return [artifact];
  const parts = version.filter(
    (other) => other.start_line === start_line && other.end_line === end_line,
  );
  const byText = new Map(parts.map((part) => [part.text, part]));
  return [...byText.values()].slice(-MAX_PARTS_OF_A_LINE);
}

/**
 * The lines of this span that were shown, from as few of one text's artifacts as will do.
 * Of equals, the later artifact is taken.
 */
export function citeSpan(
  artifacts: readonly Artifact[],
  span: LineSpan,
): Citation[] {
  const held = artifacts
    .filter((artifact) => overlap(artifact, span))
    .map((artifact) => ({
      artifact,
      start_line: Math.max(span.start_line, artifact.start_line),
      end_line: Math.min(span.end_line, artifact.end_line),
    }));
  const size = ({ start_line, end_line }: LineSpan) => end_line - start_line;
  const best = held.toSorted((a, b) => size(a) - size(b)).at(-1);
  if (!best) return [];
  const version = artifacts.filter(
    ({ file_digest }) => file_digest === best.artifact.file_digest,
  );
  const rest = (start_line: number, end_line: number) =>
    start_line > end_line ? [] : citeSpan(version, { start_line, end_line });
  return [
    ...rest(span.start_line, best.start_line - 1),
    ...partsBeside(best.artifact, version).map((part) =>
      citationOf(part, best),
    ),
    ...rest(best.end_line + 1, span.end_line),
  ].filter(({ quote }) => !isBlank(quote));
}
