import { expect, it } from '@jest/globals';
import { stepPosition } from './position';

it.each([
  [1, 1, true, 'Step 1'],
  [2, 2, true, 'Step 2'],
  [1, 4, true, 'Step 1 of 4'],
  [3, 3, false, 'Step 3 of 3'],
])(
  'words step %d of %d, with more to come: %s',
  (step_number, total_steps, next_step_required, text) =>
    expect(stepPosition({ step_number, total_steps, next_step_required })).toBe(
      text,
    ),
);
