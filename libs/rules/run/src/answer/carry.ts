import { faultOf, type Reading } from '@inquest/rules/attempt';
import type { Proposal } from '../state';
import { draftOf, spanOf } from './draft';

const CARRIED = /\{(N\d+)(?:[.: ](C\d+)(?:[-–](?:N\d+\.)?C?(\d+))?)?\}/g;

/** The draft with `{N2}`, `{N2.C3}` and `{N2.C3-C7}` replaced by what those parts said, layout and all. */
export function withCarried(
  draft: string,
  parts: readonly Proposal[],
): Reading<string> {
  const faults: string[] = [];
  const value = draft.replace(
    CARRIED,
    (
      written: string,
      node_id: string,
      first: string | undefined,
      last: string | undefined,
      at: number,
    ) => {
      const part = parts.find((each) => each.node_id === node_id);
      if (!part) return written;
      const whole = draftOf({
        ...part.candidate,
        assumptions: [],
        open_points: [],
        unresolved: [],
      });
      if (!first) return whole;
      const [start, end] = [
        spanOf(whole, first),
        spanOf(whole, last ? `C${last}` : first),
      ];
      if (!start || !end || end.to < start.to) {
        faults.push(`${written} names a claim that ${node_id} does not have.`);
        return written;
      }
      // At the start of a line, a bullet or a row keeps its form.
      const opensLine =
        !draft.slice(draft.lastIndexOf('\n', at) + 1, at) &&
        !whole.slice(start.line_start, start.from).includes('[C');
      const header = opensLine ? headerAbove(whole, start.line_start) : '';
      return (
        header +
        whole.slice(opensLine ? start.line_start : start.from, end.to) +
        (whole.startsWith(' |', end.to) ? ' |' : '')
      );
    },
  );
  return faults.length > 0
    ? faultOf(faults)
    : { value: withoutRepeatedHeaders(value) };
}

const TABLE_HEAD = /^\|.*\n\|[ :|-]+\n/;

/** A row means nothing without the header of its table. */
function headerAbove(draft: string, line_start: number): string {
  if (draft[line_start] !== '|') return '';
  const above = draft.slice(0, line_start).split(/(?<=\n)/);
  const table = above.slice(
    above.findLastIndex((line) => !line.startsWith('|')) + 1,
  );
  return TABLE_HEAD.exec(table.join(''))?.[0] ?? '';
}

/** Rows that are put into a table that is already open need none. */
const withoutRepeatedHeaders = (draft: string) =>
  draft.replace(/(?<=\|\n)\|.*\n\|[ :|-]+\n/g, '');
