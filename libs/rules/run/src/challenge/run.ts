import {
  investigationStream,
  message,
  type Message,
  type RunEvent,
} from '@inquest/contracts';
import { runSpecOf, type Run } from '../state';
import stances from './stances.md';
import { verdictOn } from './verdict';

const requirementIdAt = (index: number) => `R${index + 1}`;

/** The host sets them, also after a constraint, so that no planner can drop or reword a hypothesis. */
export function challengeRequirements(run: Run): RunEvent | undefined {
  const { challenge } = runSpecOf(run);
  if (!challenge || run.requirements.length > 0) return undefined;
  const requirements = challenge.hypotheses.map(({ id, text }, index) => ({
    id: requirementIdAt(index),
    text: `Find evidence for and against ${id}: ${text}`,
  }));
  return { type: 'RequirementsListed', requirements, deliverable: 'answer' };
}

export const stanceInstructions = (run: Run): string[] =>
  runSpecOf(run).challenge ? [stances] : [];

/** Tells the investigation of the run, and once there is a report, of its verdicts. */
export function reportChallenge(run: Run): Message[] {
  const { challenge, workspace } = runSpecOf(run);
  if (!challenge) return [];
  const { report } = run;
  const hypothesis_ids = challenge.hypotheses.map(({ id }) => id);
  return [
    message(investigationStream, challenge.investigation_id, {
      type: 'RecordChallenge',
      challenge: { run_id: run.id, workspace_id: workspace.id, hypothesis_ids },
      outcome: report && {
        phase: report.phase,
        verdicts: hypothesis_ids.map((hypothesis_id, index) => ({
          hypothesis_id,
          ...verdictOn(report, requirementIdAt(index)),
        })),
      },
    }),
  ];
}
