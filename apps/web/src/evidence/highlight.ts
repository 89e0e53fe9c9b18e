import type { Artifact } from '@inquest/contracts';
import type { ShownCitation } from './context';

export interface ExcerptLine {
  /** Undefined around a quote that has moved, since nobody knows where those lines are now. */
  number?: number;
  before: string;
  /** Undefined outside the quote. */
  quoted?: string;
  after: string;
}

/** An excerpt's lines, with the quote marked where it stands nearest to where it was read. */
export function highlight(
  { text, start_line }: Pick<Artifact, 'text' | 'start_line'>,
  citation: Pick<
    ShownCitation,
    'quote' | 'start_line' | 'read_line' | 'status'
  >,
): ExcerptLine[] {
  const lines = text.replace(/\n$/, '').split('\n');
  let offset = 0;
  const starts = lines.map(
    (line) => (offset += line.length + 1) - line.length - 1,
  );
  const { read_line = citation.start_line } = citation;
  const cited = starts[read_line - start_line] ?? 0;
  const [from, to] = find(text, citation.quote, cited);
  const hasMoved = citation.status === 'moved';
  const first_number = hasMoved
    ? citation.start_line - starts.findLastIndex((start) => start <= from)
    : start_line;

  return lines.map((line, index) => {
    const number = first_number + index;
    const start = starts[index] ?? 0;
    if (start >= to || start + line.length < from)
      return { number: hasMoved ? undefined : number, before: line, after: '' };
    const first = Math.max(from - start, 0);
    return {
      number,
      before: line.slice(0, first),
      quoted: line.slice(first, to - start),
      after: line.slice(to - start),
    };
  });
}

/** Whitespace aside, as the host compares: a quote that moved may have been indented anew. */
function find(text: string, quote: string, near: number): [number, number] {
  const offsets = [...text.matchAll(/\S/g)].map(({ index }) => index);
  const [dense, wanted] = [text.replace(/\s/g, ''), quote.replace(/\s/g, '')];
  const onward = offsets.findIndex((offset) => offset >= near);
  const ahead = dense.indexOf(wanted, onward);
  const at = ahead >= 0 ? ahead : dense.lastIndexOf(wanted);
  if (at < 0) return [0, 0];
  return [offsets[at] ?? 0, (offsets[at + wanted.length - 1] ?? -1) + 1];
}
