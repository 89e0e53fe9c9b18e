import { MARKS, RELATIONS, type Comparison } from '@inquest/contracts';
import { Id, listOf, Sentence } from '@inquest/rules/attempt';
import { z } from 'zod';
import { contendersOf } from '../graph';
import type { Node } from '../state';

const Word = z.string().trim().toLowerCase();

/** A comparison and the decision on it, as the critic writes them. */
export const Ruling = z.object({
  checks: listOf(
    z.object({
      check_id: Id,
      marks: listOf(
        z.object({
          candidate_id: Id,
          mark: Word.pipe(z.enum(MARKS)),
          reason: Sentence,
        }),
      ),
      relation: Word.pipe(z.enum(RELATIONS)),
    }),
  ),
  issues: listOf(Sentence),
  decision: z.enum([
    'select',
    'repair',
    'synthesize',
    'replan',
    'unresolved',
    'not_assessed',
  ]),
  candidate_id: z.string().trim().nullish(),
  reason: Sentence,
});
export type Ruling = z.infer<typeof Ruling>;

export const marksFor = ({ checks }: Comparison, candidate_id: string) =>
  checks.flatMap(({ check_id, marks }) =>
    marks
      .filter((mark) => mark.candidate_id === candidate_id)
      .map((mark) => ({ check_id, ...mark })),
  );

/** Every rule that the ruling breaks, worded for the critic that must repair it. */
export function rulingFaults(ruling: Ruling, node: Node): string[] {
  if (ruling.decision === 'not_assessed') return [];
  const candidate_ids = contendersOf(node).map(({ candidate }) => candidate.id);
  const checked = ruling.checks.map(({ check_id }) => check_id);
  return [
    ...exactlyOnce('"checks"', node.check_ids, checked),
    ...ruling.checks.flatMap(({ check_id, marks }) =>
      exactlyOnce(
        `The "marks" of ${check_id}`,
        candidate_ids,
        marks.map(({ candidate_id }) => candidate_id),
      ),
    ),
    ...decisionFaults(ruling, node, candidate_ids),
  ];
}

function exactlyOnce(
  list: string,
  wanted: string[],
  given: string[],
): string[] {
  return given.length === wanted.length &&
    wanted.every((id) => given.includes(id))
    ? []
    : [
        `${list} must have one entry for each of ${wanted.join(', ')}, not for ${given.join(', ') || 'none'}.`,
      ];
}

function decisionFaults(
  ruling: Ruling,
  node: Node,
  candidate_ids: string[],
): string[] {
  const { decision, candidate_id, issues } = ruling;
  if (node.correction && (decision === 'repair' || decision === 'synthesize'))
    return [
      'The one correction is spent. Decide "select", "replan" or "unresolved".',
    ];
  if (decision !== 'select' && decision !== 'repair') return [];
  if (!candidate_id || !candidate_ids.includes(candidate_id))
    return [
      `"${decision}" needs a "candidate_id", one of ${candidate_ids.join(', ')}.`,
    ];
  if (decision === 'repair') return [];
  return [
    ...marksFor(ruling, candidate_id)
      .filter(({ mark }) => mark !== 'supported')
      .map(
        ({ check_id, mark }) =>
          `${candidate_id} cannot be selected: it is ${mark} on ${check_id}.`,
      ),
    ...(issues.length > 0
      ? ['No candidate can be selected while an issue is open.']
      : []),
  ];
}
