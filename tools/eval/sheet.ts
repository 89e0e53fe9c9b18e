import { bullets, inertLine, inertMarkdown, printable } from '@inquest/text';
import { randomUUID } from 'node:crypto';
import type { Problem } from './problems';
import type { Slot, Trial } from './trial';

const CLAIM_REFERENCES = / ?\[C\d+(, ?C\d+)*\]/g;

const LEAD = `# Grading sheet

Tick each point that an answer makes correctly. The answers are in random order. Open no other file in this folder until you are done.`;

/** The answers under random labels, with nothing that names an arm, a model or a critic's view. */
export function blindSheet(
  problems: Problem[],
  trials: Trial[],
): { sheet: string; key: Record<string, Slot> } {
  const key: Record<string, Slot> = {};
  const blocks = problems.flatMap(({ id, question, rubric }, index) => [
    `## Problem ${index + 1}`,
    inertMarkdown(question),
    ...shuffled(trials.filter(({ problem_id }) => problem_id === id)).flatMap(
      (trial, place) => {
        const label = `${index + 1}.${place + 1}`;
        key[label] = { problem_id: id, repeat: trial.repeat, arm: trial.arm };
        return [
          `### Answer ${label}`,
          answerOf(trial).replace(/^/gm, '> '),
          bullets(rubric.map((point) => `[ ] ${inertLine(point)}`)),
        ];
      },
    ),
  ]);
  return { sheet: printable([LEAD, ...blocks].join('\n\n')), key };
}

function answerOf({ run }: Trial): string {
  if (!run?.answer) return 'No answer.';
  const steps = run.steps.map(
    ({ action, details = '', files, done_when, risk }, index) =>
      `${index + 1}. ${action}${files.length > 0 ? ` (${files.join(', ')})` : ''} Done when: ${done_when} Risk: ${risk}\n\n${details}`,
  );
  return inertMarkdown(
    `${run.answer}\n\n${steps.join('\n')}`.replace(CLAIM_REFERENCES, ''),
  );
}

const shuffled = <Item>(items: Item[]): Item[] =>
  items
    .map((item) => ({ item, lot: randomUUID() }))
    .sort((a, b) => a.lot.localeCompare(b.lot))
    .map(({ item }) => item);
