import type { IncidentComparison } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import type { Outcome } from './evaluate';

const percent = (outcomes: Outcome[], count: (outcome: Outcome) => number) =>
  `${Math.round((100 * sum(outcomes, count)) / outcomes.length)}%`;

const namesCause = ({ suspects }: IncidentComparison) =>
  suspects.some(({ shifts }) => shifts.some(({ is_symptom }) => !is_symptom));

/** Markdown: a row for each kind of fault and one for all, then the false alarms. */
export function table(outcomes: Outcome[]): string {
  const types = [
    ...new Set(outcomes.map(({ incident }) => incident.fault_type)),
  ].sort();
  const row = (name: string, some: Outcome[]) => [
    name,
    some.length,
    percent(some, ({ compare }) => compare[0]),
    percent(some, ({ compare }) => compare[1]),
    percent(some, ({ most_errors }) => most_errors[0]),
    percent(some, ({ most_errors }) => most_errors[1]),
  ];
  const rows = [
    [
      'Fault',
      'Incidents',
      'First',
      'In three',
      'Most errors: first',
      'In three',
    ],
    Array<string>(6).fill('---'),
    ...types.map((type) =>
      row(
        type,
        outcomes.filter(({ incident }) => incident.fault_type === type),
      ),
    ),
    row('all', outcomes),
  ];
  const controls = outcomes.flatMap(({ control }) => control ?? []);
  const any = controls.filter(({ suspects }) => suspects.length > 0);
  return [
    ...rows.map((cells) => `| ${cells.join(' | ')} |`),
    '',
    `False alarms: ${any.length} of ${controls.length} windows with no fault name a suspect, ${any.filter(namesCause).length} of them as a cause.`,
  ].join('\n');
}

/** One incident's suspects, and those of its window with no fault. */
export function details({
  incident,
  comparison,
  control,
  compare,
}: Outcome): string {
  const lines = (label: string, { suspects }: IncidentComparison) =>
    suspects
      .slice(0, 3)
      .map(
        ({ service, score, shifts }) =>
          `  ${label} ${score} ${service}: ${shifts[0]?.text}`,
      );
  return [
    `${incident.id} ${incident.fault_type} in ${incident.gold_service}: ${compare[0] === 1 ? 'first' : 'MISSED'}`,
    ...lines('suspect', comparison),
    ...(control ? lines('false alarm', control) : []),
  ].join('\n');
}
