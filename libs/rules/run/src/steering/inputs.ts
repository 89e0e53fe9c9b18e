import type { RunInput } from '@inquest/contracts';
import { runSpecOf, type Run } from '../state';

export const inputsWith = (run: Run, status: RunInput['status']): RunInput[] =>
  run.inputs.filter((input) => input.status === status);

export const constraintsOf = (run: Run): string[] =>
  inputsWith(run, 'constraint').map(({ text }) => text);

/** What the run's accepted answers are answers to. */
export const problemAsSteered = (run: Run): string =>
  [runSpecOf(run).problem, ...constraintsOf(run)].join('\n\n');

/** Several inputs as one problem. */
export const joined = (inputs: { text: string }[]): string =>
  inputs.map(({ text }) => text).join('\n\n');

/** Until the input is answered, not even an accepted root ends the run. */
export const awaitsChoice = (run: Run): boolean =>
  inputsWith(run, 'pending').length > 0;
