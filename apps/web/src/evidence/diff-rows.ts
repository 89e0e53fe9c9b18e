import type { Artifact, Citation } from '@inquest/contracts';
import {
  DIFF_PATH,
  isCommitPath,
  isHeading,
  linesIn,
  placeLines,
  UNCOMMITTED_PATH,
} from '@inquest/rules/evidence';

export interface DiffRow {
  kind: 'commit' | 'file' | 'note' | 'hunk' | 'added' | 'removed' | 'context';
  /** A line of code is without its sign. */
  text: string;
  /** In its file. Unknown where the excerpt begins inside a hunk. */
  number?: number;
  is_cited: boolean;
}

type Excerpt = Pick<Artifact, 'path' | 'text' | 'start_line'>;
type Cited = Pick<
  Citation,
  'path' | 'commit' | 'quote' | 'start_line' | 'end_line'
>;
type PlacedRow = Omit<DiffRow, 'is_cited'> & { path?: string; commit?: string };

/** `diff --git` is how version 0.1.0 stored it. */
const FILE_LABEL = /^(?:file|diff --git) /;
const SIGNS: Record<string, DiffRow['kind'] | undefined> = {
  '+': 'added',
  '-': 'removed',
  ' ': 'context',
};

export const isDiff = ({ path }: Pick<Artifact, 'path'>): boolean =>
  path === DIFF_PATH || path === UNCOMMITTED_PATH || isCommitPath(path);

/** A citation names either lines of the diff itself, or what they are in a file. */
export function diffRows(excerpt: Excerpt, citation: Cited): DiffRow[] {
  const rows = placedRows(excerpt);
  const cited = new Set(
    citation.path === excerpt.path
      ? rows.slice(
          citation.start_line - excerpt.start_line,
          citation.end_line - excerpt.start_line + 1,
        )
      : rowsQuoted(rows, citation),
  );
  return rows.map((row) => {
    const { kind, text, number } = row;
    return { kind, text, number, is_cited: cited.has(row) };
  });
}

function placedRows({ text, start_line }: Excerpt): PlacedRow[] {
  const lines = linesIn(text);
  const places = new Map([...placeLines(lines)].map((it) => [it.index, it]));
  let within: 'header' | 'hunk' | 'unknown' =
    start_line === 1 ? 'header' : 'unknown';
  return lines.map((line, index): PlacedRow => {
    if (isHeading(line) || FILE_LABEL.test(line)) {
      within = 'header';
      const kind = isHeading(line) ? 'commit' : 'file';
      return { kind, text: line.replace(FILE_LABEL, '') };
    }
    if (line.startsWith('@@ ')) {
      within = 'hunk';
      return { kind: 'hunk', text: line };
    }
    const kind = SIGNS[line.charAt(0)];
    if (!kind || within === 'header') return { kind: 'note', text: line };
    const place = within === 'hunk' ? places.get(index) : undefined;
    const { path, commit, line: number } = place ?? {};
    return { kind, text: line.slice(1), number, path, commit };
  });
}

/** The rows that hold the quote, and that nothing known of their place speaks against. */
function rowsQuoted(rows: PlacedRow[], citation: Cited): PlacedRow[] {
  const quote = citation.quote.split('\n');
  const fits = (row: PlacedRow | undefined, offset: number) =>
    row !== undefined &&
    row.text === quote[offset] &&
    (!row.number || row.number === citation.start_line + offset) &&
    (!row.path || row.path === citation.path) &&
    (!row.commit || row.commit === citation.commit);
  const sides = [['removed'], ['added', 'context']].map((kinds) =>
    rows.filter(({ kind }) => kinds.includes(kind)),
  );
  const runs = sides.flatMap((side) =>
    side.flatMap((_, first) =>
      quote.every((_, offset) => fits(side[first + offset], offset))
        ? [side.slice(first, first + quote.length)]
        : [],
    ),
  );
  return runs.find(([row]) => row?.number) ?? runs[0] ?? [];
}
