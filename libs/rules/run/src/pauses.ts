import {
  choiceName,
  type ChoiceName,
  type Pause,
  type PauseReason,
  type RunCommand,
  type RunEvent,
  type Variant,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { emit, refuse, type Decision } from '@inquest/rules/decider';
import { settingsOf, type Run } from './state';
import { inputsWith } from './steering/inputs';

type Answer = Variant<RunCommand, 'ResumeRun'>;

const CHOICES: Record<PauseReason, ChoiceName[]> = {
  requested: ['resume', 'apply_settings', 'finish'],
  input: ['add_constraint', 'restart', 'continue'],
  model_unavailable: ['resume', 'apply_settings', 'finish'],
  unknown_outcome: ['retry_unknown', 'finish'],
  internal_error: ['resume', 'finish'],
};

const LABELS: Record<ChoiceName, string> = {
  resume: 'Go on',
  apply_settings: "Go on with the workspace's saved settings",
  add_constraint: 'Add it as a constraint, and plan again',
  restart: 'Cancel this run, and start the input as a new problem',
  continue: 'Go on as before, and keep the input for later',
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

/** The pause to answer first. Input leads, because its answer can make the others moot. */
export function currentPause(run: Run): Pause | null {
  const first =
    run.pauses.find(({ reason }) => reason === 'input') ?? run.pauses[0];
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
export function answerPause(run: Run, answer: Answer): Decision<RunEvent> {
  const current = currentPause(run);
  if (!current) return refuse('run_not_paused', `Run ${run.id} is not paused.`);
  const choice = run.pauses
    .flatMap(({ reason }) => CHOICES[reason])
    .find((name) => name === choiceName(answer.choice));
  if (!choice) {
    const valid = current.choices
      .map(({ name, label }) => `${name} (${label})`)
      .join(' or ');
    const message = `${current.message} Choose ${valid}.`;
    return refuse('choice_required', message, 'choice');
  }
  const { settings } = answer;
  const { mode } = settingsOf(run);
  if (settings && settings.mode !== mode) {
    const message = `A run keeps its mode, and this one's is ${mode}. Start a new run for another.`;
    return refuse('invalid_input', message, 'settings.mode');
  }
  const applied: RunEvent[] = settings
    ? [{ type: 'SettingsApplied', settings }]
    : [];
  const resumed = run.pauses
    .filter(({ reason }) => CHOICES[reason].includes(choice))
    .map(({ reason }): RunEvent => ({ type: 'RunResumed', reason, choice }));
  return emit(...applied, ...resumed, ...effectsOf(run, choice, answer));
}

function effectsOf(run: Run, choice: ChoiceName, answer: Answer): RunEvent[] {
  const input_ids = inputsWith(run, 'pending').map(({ id }) => id);
  switch (choice) {
    case 'add_constraint':
      return [{ type: 'ConstraintsAdded', input_ids }];
    case 'continue':
      return [{ type: 'InputsKept', input_ids }];
    case 'restart': {
      const next_run_id = present(answer.next_run_id, "the next run's id");
      return [
        { type: 'RestartChosen', input_ids, next_run_id },
        { type: 'RunStopped', cause: 'cancelled' },
      ];
    }
    case 'finish':
      return [{ type: 'RunStopped', cause: 'finished_early' }];
    case 'resume':
    case 'apply_settings':
    case 'retry_unknown':
      return [];
  }
}
