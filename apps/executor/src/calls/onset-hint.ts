import { Refused, type OnsetHint } from '@inquest/contracts';
import { timeIn } from '@inquest/signals';

/** The onset that was given, or else the first time that the question names. */
export function onsetHint(
  onset?: string,
  question = '',
): OnsetHint | undefined {
  if (onset === undefined) {
    const text = timeIn(question)?.text;
    return text ? { text, from: 'question' } : undefined;
  }
  if (timeIn(onset)) return { text: onset, from: 'request' };
  throw new Refused({
    code: 'invalid_input',
    field: 'onset',
    message: `The onset "${onset}" is not a time. Write it like 2026-01-05T14:00Z, or 14:00.`,
  });
}
