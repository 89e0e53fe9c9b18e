import type { Prompt } from './prompt';
import type { Script } from './scripts';

/** Supports every candidate and selects the first, unless the script wants a correction: then only that passes. */
export function ruling(
  { checks, candidate_ids, text }: Prompt,
  { correction }: Pick<Script, 'correction'> = {},
): object {
  const isCorrected = text.includes('# The correction\n\nIt is spent');
  const passing = !correction
    ? candidate_ids
    : isCorrected
      ? candidate_ids.slice(-1)
      : [];
  const marks = candidate_ids.map((candidate_id) => ({
    candidate_id,
    mark: passing.includes(candidate_id) ? 'supported' : 'unresolved',
    reason: 'The script says so.',
  }));
  const relation = candidate_ids.length > 1 ? 'agreement' : 'unknown';
  const [selected] = passing;
  return {
    checks: checks.map(({ id }) => ({ check_id: id, marks, relation })),
    issues: selected ? [] : ['The script wants a correction.'],
    decision: selected ? 'select' : correction,
    candidate_id: selected ?? candidate_ids[0],
    reason: selected
      ? 'It is the first that the scripted critic supports.'
      : 'Write it once more.',
  };
}
