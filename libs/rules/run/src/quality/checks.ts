import type { Check, Part } from '@inquest/contracts';
import { bullets, oneLine, section } from '@inquest/text';
import type { Node, Run } from '../state';

/** Outside quality mode there are none. */
export const checksOf = (run: Run, node: Node): Check[] =>
  run.checks.filter(({ id }) => node.check_ids.includes(id));

export function checkSections(run: Run, node: Node): string[] {
  const lines = checksOf(run, node).map(
    ({ id, requirement_id, text }) =>
      `${id} (${requirement_id}): ${oneLine(text)}`,
  );
  return lines.length > 0
    ? [section('Checks that the answer must pass', bullets(lines))]
    : [];
}

export const uncheckedOf = (
  requirement_ids: string[],
  checks: Check[],
): string[] =>
  requirement_ids.filter(
    (id) => !checks.some((check) => check.requirement_id === id),
  );

/** How a split shares out its node's checks wrongly. */
export function checkFaults(run: Run, node: Node, parts: Part[]): string[] {
  const checks = checksOf(run, node);
  if (checks.length === 0) return [];
  return [
    ...parts.flatMap((part) => childFaults(part, checks)),
    ...checks
      .filter(({ id }) => !parts.some((part) => part.check_ids?.includes(id)))
      .map(({ id }) => `No child is given check ${id}.`),
  ];
}

/** A child is judged on its own checks alone, so what its siblings check is no help to it. */
function childFaults(
  { key, requirement_ids, check_ids = [] }: Part,
  checks: Check[],
): string[] {
  const known = checks.map(({ id }) => id);
  const own = checks.filter(({ id }) => check_ids.includes(id));
  return [
    ...check_ids
      .filter((id) => !known.includes(id))
      .map(
        (id) =>
          `Child "${key}" names ${id}, which is not one of ${known.join(', ')}. A child cannot add a check.`,
      ),
    ...uncheckedOf(requirement_ids, own).map(
      (id) =>
        `Child "${key}" is given ${id} but no check for it. A sibling's check does not count.`,
    ),
    ...own
      .filter(({ requirement_id }) => !requirement_ids.includes(requirement_id))
      .map(
        ({ id, requirement_id }) =>
          `Child "${key}" has check ${id} but is not given its requirement, ${requirement_id}.`,
      ),
  ];
}
