import type { RunView } from '@inquest/contracts';
import { section, spaced, wrap } from '../terminal/layout';
import { command, shortId } from '../terminal/phrases';
import type { Canvas } from '../terminal/screen';

/** Why the run waits, and the command for each way on. */
export function pauseView({ id, pause }: RunView, canvas: Canvas): string[] {
  if (!pause) return [];
  const choices = pause.choices.map(({ name, label }) => [
    ...wrap(label, canvas),
    `  ${command(canvas.paint, 'plan', '--resume', '--choice', name, '--run', shortId(id, canvas))}`,
  ]);
  const body = spaced([wrap(pause.message, canvas), ...choices]);
  return section('Paused', body, canvas);
}
