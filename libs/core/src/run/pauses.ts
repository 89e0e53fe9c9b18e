import type {
  ChoiceName,
  Pause,
  PauseReason,
  RunEvent,
} from '@inquest/contracts';
import { emit, refuse, type Decision } from '../decider';
import type { Run } from './state';

const CHOICES: Record<PauseReason, ChoiceName[]> = {
  requested: ['resume', 'finish'],
  model_unavailable: ['resume', 'finish'],
  unknown_outcome: ['retry_unknown', 'finish'],
  internal_error: ['resume', 'finish'],
};

const LABELS: Record<ChoiceName, string> = {
  resume: 'Go on',
  retry_unknown:
    'Send the request again, and accept that it may be charged twice',
  finish: 'Report what there is',
};

export const pause = (
  run: Run,
  reason: PauseReason,
  message: string,
): RunEvent[] =>
  run.stop || run.pauses.some((known) => known.reason === reason)
    ? []
    : [{ type: 'RunPaused', reason, message }];

/** The pause to answer first. */
export function currentPause(run: Run): Pause | null {
  const [first] = run.pauses;
  if (!first) return null;
  return {
    ...first,
    choices: CHOICES[first.reason].map((name) => ({
      name,
      label: LABELS[name],
    })),
  };
}

/** Without a choice it is `resume`, which is never on offer where going on needs consent. */
export function answerPause(run: Run, asked = 'resume'): Decision<RunEvent> {
  const current = currentPause(run);
  if (!current) return refuse('run_not_paused', `Run ${run.id} is not paused.`);
  const answered = run.pauses.flatMap(({ reason }) =>
    CHOICES[reason]
      .filter((choice) => choice === asked)
      .map((choice) => ({ reason, choice })),
  );
  if (answered.length === 0) {
    const valid = current.choices
      .map(({ name, label }) => `${name} (${label})`)
      .join(' or ');
    return refuse(
      'choice_required',
      `${current.message} Choose ${valid}.`,
      'choice',
    );
  }
  const resumed = answered.map((answer): RunEvent => ({
    type: 'RunResumed',
    ...answer,
  }));
  return asked === 'finish'
    ? emit(...resumed, { type: 'RunStopped', cause: 'finished_early' })
    : emit(...resumed);
}
