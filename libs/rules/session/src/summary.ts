import type { ReportClaim } from '@inquest/contracts';
import { constraintsOf, runSpecOf, type Run } from '@inquest/rules/run';
import { abridge, cutToFit, lineRange, oneLine } from '@inquest/text';

/** With their titles and cut marks, these stay within 8,192 characters. No part can crowd out another. */
const CHARACTERS = {
  problem: 600,
  constraints: 400,
  answer: 3000,
  steps: 1000,
  claims: 1800,
  gaps: 600,
};

function claimLine({ id, status, text, citations }: ReportClaim): string {
  const places = citations.map(lineRange).join(', ');
  return `${id} (${status}): ${abridge(text, 300)} ${places}`.trim();
}

/** A report in short, for a follow-up or the session's next run. Nothing until the run has one. */
export function summaryOf(run: Run): string | undefined {
  const { report } = run;
  if (!report) return undefined;
  const part = (title: string, characters: number, lines: string[]) =>
    lines.join('')
      ? [`${title}:\n${cutToFit(lines.join('\n'), characters)}`]
      : [];
  return [
    `The run ended ${report.phase}.`,
    ...part('Problem', CHARACTERS.problem, [runSpecOf(run).problem]),
    ...part(
      'Constraints',
      CHARACTERS.constraints,
      constraintsOf(run).map((text) => oneLine(text)),
    ),
    ...part('Answer', CHARACTERS.answer, [report.answer]),
    ...part(
      'Steps',
      CHARACTERS.steps,
      report.steps.map(
        ({ id, action, details = '' }) =>
          `${id}: ${abridge(`${action} ${details}`, 200)}`,
      ),
    ),
    ...part('Claims', CHARACTERS.claims, report.claims.map(claimLine)),
    ...part(
      'Unresolved',
      CHARACTERS.gaps,
      report.unresolved.map((gap) => `${gap.requirement_id}: ${gap.reason}`),
    ),
  ].join('\n\n');
}
