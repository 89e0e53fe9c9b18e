import { readQuantity } from '@inquest/contracts';
import { thousands } from '@inquest/text';
import { InvalidArgumentError } from 'commander';

/** Reads a flag's `120000`, `120,000` or `120k`. */
export function wholeNumber(
  range: { min: number; max: number },
  units?: Map<string, number>,
) {
  return (text: string): number => {
    const value = readQuantity(text, range, units);
    if (value !== undefined) return value;
    throw new InvalidArgumentError(
      `It must be a whole number from ${thousands(range.min)} to ${thousands(range.max)}.`,
    );
  };
}

export const streamVersion = wholeNumber({ min: 0, max: 2 ** 31 - 1 });
