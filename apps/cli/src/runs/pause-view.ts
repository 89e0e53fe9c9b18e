import type { RunView } from '@inquest/contracts';
import { oneLine } from '@inquest/text';
import { cut } from '../terminal/columns';
import { hang, section, spaced, wrap } from '../terminal/layout';
import { command, shortId } from '../terminal/phrases';
import type { Canvas } from '../terminal/screen';

const MAX_INPUT_COLUMNS = 400;

const MODEL_ADVICE =
  'To use a corrected key, resume from a terminal that has it. To use another model, resume with --model.';

/** Why the run waits, and the command for each way on. */
export function pauseView(run: RunView, canvas: Canvas): string[] {
  const choices = run.pause?.choices.map(({ name, label }) => [
    ...wrap(label, canvas),
    `  ${command(canvas.paint, 'plan', '--resume', '--choice', name, '--run', shortId(run.id, canvas))}`,
  ]);
  if (!choices) return [];
  const body = spaced([pauseCause(run, canvas), ...choices]);
  return section('Paused', body, canvas);
}

export function pauseCause({ pause, inputs }: RunView, canvas: Canvas) {
  const pending = inputs.filter(({ status }) => status === 'pending');
  return spaced([
    wrap(pause?.message ?? '', canvas),
    ...pending.map(({ text }) => hang('  > ', abridged(text), canvas)),
    pause?.reason === 'model_unavailable' ? wrap(MODEL_ADVICE, canvas) : [],
  ]);
}

export const abridged = (input: string): string =>
  cut(oneLine(input), MAX_INPUT_COLUMNS);
