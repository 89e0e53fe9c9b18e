import { expect, it } from '@jest/globals';
import { leaf, start, supported } from '../test-bench';

function shown(steps, ...reviews) {
  const run = start({ max_jobs: 3 });
  const plan = { ...leaf, deliverable: 'plan' };
  run.replies(
    'N1',
    plan,
    `Raise it [pay.py:11] [R1, R2].\n\n${steps}`,
    ...reviews,
  );
  return run.report().display_text;
}

it('shows steps of one line as a list, without what was not stated', () => {
  expect(
    shown('Step 1: Set it. Risk: low.\nStep 2: Ship it. After: 1', supported),
  ).toContain('## Plan\n\n1. Set it. **Risk:** low.\n\n2. Ship it.\n\n');
});

it('shows a longer step under a heading, with each mark at its claim', () => {
  const steps =
    'Step 1: Set it\nDone when: it passes.\n- It is 6 [pay.py:11].\n- See <b>x</b> [pay.py:10].';
  expect(
    shown(steps, { ...supported, objections: { C3: 'It is 5.' } }),
  ).toContain(
    [
      '### 1. Set it',
      '- It is 6 (`pay.py:11`). (**Disputed:** It is 5.)\n- See \\<b\\>x\\</b\\> (`pay.py:10`).',
      '**Done when:** it passes.',
    ].join('\n\n'),
  );
});
