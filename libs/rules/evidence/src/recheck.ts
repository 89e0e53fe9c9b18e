import type { Anchor, Artifact, Citation } from '@inquest/contracts';
import fnv1a from '@sindresorhus/fnv1a';
import { blockOpeners, signOf, surroundingsOf } from './blocks';
import { covers, isBlank, linesIn, type LineSpan } from './lines';

const hash = (...lines: string[]) =>
  Number(fnv1a(lines.map((line) => line.trimEnd()).join('\n')));

function anchorAt(
  lines: readonly string[],
  from: number,
  to: number,
): Required<Anchor> {
  const { above, below } = surroundingsOf(lines, from, to);
  return {
    lines: hash(...lines.slice(from, to)),
    blocks: hash(
      ...blockOpeners(lines, from).map((index) => signOf(lines[index])),
    ),
    above: hash(above.at(-1) ?? ''),
    below: hash(below),
  };
}

/** What tells these lines of the artifact from their look-alikes, as far as the artifact knows. */
export function anchorIn(artifact: Artifact, span: LineSpan): Anchor {
  const { text, start_line, surroundings } = artifact;
  const { above = [], below = '' } = surroundings ?? {};
  const lines = [...above, ...linesIn(text), below];
  const from = above.length + span.start_line - start_line;
  const to = from + span.end_line - span.start_line + 1;
  const anchor = anchorAt(lines, from, to);
  if (surroundings ?? artifact.digest === artifact.file_digest) return anchor;
  // An artifact of format 1 knows nothing beyond its own lines.
  return {
    lines: anchor.lines,
    above:
      start_line > 1 && lines.slice(0, from).every(isBlank)
        ? undefined
        : anchor.above,
    below: lines.slice(to).every(isBlank) ? undefined : anchor.below,
  };
}

/**
 * The citation as it stands in its file now. Whole lines are compared, indentation included, and
 * they must be in the same blocks. Only a neighbour that came along shows that they moved.
 */
export function recheckCitation(
  citation: Citation,
  file: { lines: readonly string[]; digest: string } | undefined,
): Citation {
  const stale: Citation = { ...citation, status: 'stale' };
  if (!file) return stale;
  // A citation that has moved holds lines of a later file than its digest.
  if (file.digest === citation.digest && citation.status === 'current')
    return citation;
  const places = placesOf(citation, file.lines);
  const most = Math.max(0, ...places.map(({ neighbours }) => neighbours));
  const best = places.filter(({ neighbours }) => neighbours === most);
  const inPlace = best.some(
    ({ start_line }) => start_line === citation.start_line,
  );
  if (inPlace && (most > 0 || places.length === 1))
    return { ...citation, status: 'current' };
  const [place, rival] = best;
  if (!place || rival || most === 0) return stale;
  const { start_line } = place;
  return {
    ...citation,
    start_line,
    end_line: start_line + citation.end_line - citation.start_line,
    status: 'moved',
  };
}

/** With more look-alikes than this, none of them is taken for the cited lines. */
const MAX_LOOK_ALIKES = 200;

/** Where the cited lines stand, each with how many of its two neighbours are as they were. */
function placesOf(
  { quote, anchor, start_line, end_line }: Citation,
  lines: readonly string[],
) {
  const count = end_line - start_line + 1;
  const first = quote.split('\n', 1).join('').trim();
  const starts = [...lines.keys()].filter((from) => {
    if (!lines[from]?.includes(first)) return false;
    const whole = lines.slice(from, from + count);
    return anchor
      ? hash(...whole) === anchor.lines
      : whole.join('\n').trim() === quote.trim();
  });
  return (starts.length > MAX_LOOK_ALIKES ? [] : starts).flatMap((from) => {
    const now = anchorAt(lines, from, from + count);
    if (now.blocks !== (anchor?.blocks ?? now.blocks)) return [];
    return {
      start_line: from + 1,
      neighbours:
        Number(now.above === anchor?.above) +
        Number(now.below === anchor?.below),
    };
  });
}

/** A citation of format 1 has no anchor, but its artifact still holds its whole lines. */
export function withAnchor(
  citation: Citation,
  artifact: Artifact | undefined,
): Citation {
  const isAsRead =
    artifact && citation.status === 'current' && covers(artifact, citation);
  return citation.anchor || !isAsRead
    ? citation
    : { ...citation, anchor: anchorIn(artifact, citation) };
}
