import type { Candidate } from '@inquest/contracts';
import { checkReferences } from '@inquest/rules/evidence';
import type { Assignment } from './claims';

const REMARK =
  /^[\s*-]*(Assumption|Open|Unresolved)((?:,? R\d+)*)\**:\**\s*(.+)/;

export const isRemark = (line: string): boolean => REMARK.test(line);

/** Files a line that stands beside the answer. Another part's gap is only an open point of this one. */
export function addRemark(
  candidate: Candidate,
  line: string,
  { requirement_ids, artifacts }: Assignment,
): void {
  const [, kind, named, remark = ''] = REMARK.exec(line) ?? [];
  const said = checkReferences(remark, artifacts).text;
  const own = requirement_ids.filter((id) => named?.split(/,? /).includes(id));
  if (kind === 'Assumption') candidate.assumptions.push(said);
  else if (kind === 'Open' || (named && own.length === 0))
    candidate.open_points.push(said);
  else
    for (const requirement_id of named ? own : requirement_ids)
      candidate.unresolved.push({ requirement_id, reason: said });
}
