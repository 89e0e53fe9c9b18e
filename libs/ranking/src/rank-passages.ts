import { saturation } from './bm25';
import type { Feature } from './feature';
import { featuresOf, type Features } from './features';
import type { RankedFile } from './file-index';
import { splitPassages, type Span } from './passages';
import { WEIGHTS } from './weights';

/** The terms in a passage of the usual length. */
const MEAN_LENGTH = 150;

export type AnalysedPassage = Span & Features;
export type Candidate = RankedFile & { passages: AnalysedPassage[] };

export const analysePassages = (
  path: string,
  lines: readonly string[],
): AnalysedPassage[] =>
  splitPassages(lines).map((span) => ({
    ...span,
    ...featuresOf(
      path,
      span.part
        ? [span.part.text]
        : lines.slice(span.start_line - 1, span.end_line),
    ),
  }));

/** The passages of the best files, best first. Each is scored by its file and by itself. */
export function rankPassages<File extends Candidate>(
  files: readonly File[],
  weights: ReadonlyMap<Feature, number>,
): (Span & { file: File; score: number })[] {
  const matched = files.map((file) => ({
    file,
    passages: matchingPassages(file.passages, weights),
  }));
  const best = Math.max(
    Number.MIN_VALUE,
    ...matched.map(({ passages }) => passages[0]?.match ?? 0),
  );
  return matched
    .flatMap(({ file, passages }) =>
      passages.map(({ match, ...span }, rank) => ({
        ...span,
        file,
        score:
          file.prior *
          (file.match + (WEIGHTS.passage * match) / best) *
          WEIGHTS.repeat ** rank,
      })),
    )
    .sort((a, b) => b.score - a.score);
}

function matchingPassages(
  passages: readonly AnalysedPassage[],
  weights: ReadonlyMap<Feature, number>,
) {
  return (
    passages
      .map(({ start_line, end_line, part, ...features }) => ({
        start_line,
        end_line,
        part,
        match: matchOf(features, weights),
      }))
      .sort((a, b) => b.match - a.match)
      // A file that only its path brought here is shown by its opening.
      .filter(({ match }, rank) => match > 0 || rank === 0)
  );
}

/** How well a few lines fit the query whose features have these weights. */
export function matchOf(
  { ids, counts, length }: Features,
  weights: ReadonlyMap<Feature, number>,
): number {
  let match = 0;
  ids.forEach((id, at) => {
    const weight = weights.get(id);
    if (weight)
      match += weight * saturation(counts[at] ?? 0, length / MEAN_LENGTH);
  });
  return match;
}
