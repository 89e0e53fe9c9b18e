import { runIdOf } from '@inquest/contracts';
import type { Named, OwnedKind } from './rights';

/** Fields that name something with an owner, at any depth of a body or a query. */
const NAMING_FIELDS = new Map<string, OwnedKind>([
  ['workspace_id', 'workspace'],
  ['more_workspace_ids', 'workspace'],
  ['session_id', 'session'],
  ['run_id', 'run'],
  ['report_id', 'run'],
  ['continue_from', 'run'],
  ['follow_up_to', 'run'],
  ['investigation_id', 'investigation'],
  ['continuation_id', 'investigation'],
  ['continue', 'investigation'],
]);

/** Ids of things that nobody owns. */
const FREE_FIELDS = ['profile_id'];

export interface Names {
  named: Named[];
  /** Ids whose owner no rule here can tell. */
  unknown: string[];
}

/** An id as the routes will read it. */
export function named(kind: OwnedKind, typed: string, field?: string): Named {
  const id = typed.trim();
  if (kind === 'investigation') return { kind, id: id.toLowerCase(), field };
  return { kind, id: kind === 'run' ? runIdOf(id) : id, field };
}

export function namesIn(input: unknown): Names {
  const names: Names = { named: [], unknown: [] };
  for (const [field, text] of textsIn(input)) {
    const kind = NAMING_FIELDS.get(field);
    if (kind) names.named.push(named(kind, text, field));
    else if (/_ids?$/.test(field) && !FREE_FIELDS.includes(field))
      names.unknown.push(field);
  }
  return names;
}

/** Every string, with the name of the field that holds it or its array. */
function textsIn(value: unknown, field = ''): [string, string][] {
  if (typeof value === 'string') return [[field, value]];
  if (typeof value !== 'object' || value === null) return [];
  return Array.isArray(value)
    ? value.flatMap((item) => textsIn(item, field))
    : Object.entries(value).flatMap(([name, inner]) => textsIn(inner, name));
}
