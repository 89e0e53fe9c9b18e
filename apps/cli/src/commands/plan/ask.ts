import type { Pause, RunView } from '@inquest/contracts';
import { createInterface } from 'node:readline/promises';
import { pauseCause } from '../../runs/pause-view';
import { section, spaced, table } from '../../terminal/layout';
import { stderr, type Canvas } from '../../terminal/screen';

export const canAsk = (): boolean =>
  process.stdin.isTTY && process.stderr.isTTY;

/** Gives no choice when the person leaves the run paused. */
export async function askChoice(
  run: RunView,
  pause: Pause,
  signal: AbortSignal,
): Promise<string | undefined> {
  stderr.draw({ run, pause }, menu);

  // Outside raw mode, Ctrl-C stays a signal to the process.
  const answers = createInterface({ input: process.stdin, signal });
  const prompt = () =>
    process.stderr.write('\nChoose a number, or Enter to leave it paused: ');
  try {
    prompt();
    for await (const line of answers) {
      const answer = line.trim().toLowerCase();
      const choice = pause.choices.find(({ name }, index) =>
        [name, String(index + 1)].includes(answer),
      );
      if (choice || !answer) return choice?.name;
      prompt();
    }
    signal.throwIfAborted();
    return undefined;
  } finally {
    answers.close();
    stderr.write(['']);
  }
}

function menu(
  { run, pause }: { run: RunView; pause: Pause },
  canvas: Canvas,
): string[] {
  const rows = pause.choices.map(({ label }, index) => [
    `  ${canvas.paint.bold(index + 1)}`,
    label,
  ]);
  const body = spaced([pauseCause(run, canvas), table(rows, canvas)]);
  return section('Paused', body, canvas);
}
