import { describe, expect, it } from '@jest/globals';
import { amended } from './amendment';
import { draftOf } from './draft';
import { readAnswer } from './read-answer';

const read = (draft) =>
  readAnswer(draft, {
    candidate_id: 'N1.1',
    requirement_ids: ['R1'],
    needs_steps: true,
    artifacts: ['pay.py', 'Makefile'].map((path) => ({
      id: path,
      kind: 'file',
      path,
      start_line: 1,
      end_line: 1,
      text: 'x\n',
    })),
  }).value;
const planOf = (steps) => read(`Do it in steps [pay.py:1].\n\n${steps}`);
const plain = (text = '') => text.replace(/ \[C\d+\]/g, '');

describe('a step of several lines', () => {
  const plan = planOf(`## Plan

**Step 1: Add a flag**
Parse it [pay.py:1].

~~~text
Risk: none, in code
~~~

- **Risk:** old callers [pay.py:1].

Done when: it parses.

## Step 2: Use it
Risk: two things break:
- The build [Makefile:1].

After: 1`);

  it('keeps what stands under it as its details', () => {
    expect(plan.answer).toBe('Do it in steps (`pay.py:1`). [C1]');
    expect(plan.steps).toMatchObject([
      {
        action: 'Add a flag',
        details:
          'Parse it (`pay.py:1`). [C3]\n\n~~~text\nRisk: none, in code\n~~~',
        risk: 'old callers (`pay.py:1`).',
        done_when: 'it parses.',
        claim_ids: ['C2', 'C3'],
      },
      {
        action: 'Use it',
        details: 'Risk: two things break:\n- The build (`Makefile:1`). [C5]',
        files: ['Makefile'],
        depends_on: ['S1'],
      },
    ]);
  });

  it('has each claim once after it has been shown and read again', () => {
    const again = read(draftOf(plan));
    expect(again.steps).toEqual(plan.steps);
    expect(again.claims).toHaveLength(plan.claims.length);
  });

  it.each([
    'pay.py holds the value.',
    '- Cap it.\n  - Risk: callers time out.',
    'After: `timeout = 2` is read.',
    '| Risk: high | callers |',
    '- Step 1: must be deployed first.',
    'Ship.\n\n**Not on a Friday**',
  ])('keeps %j in place', (details) => {
    const [, step, ...more] = planOf(
      `Step 1: Start\nStep 2: Set it\n${details}\nRisk: low.\nAfter: 1`,
    ).steps;
    expect({ ...step, details: plain(step.details), more }).toMatchObject({
      action: 'Set it',
      details,
      risk: 'low.',
      depends_on: ['S1'],
      more: [],
    });
  });

  it('has its risk in any script', () => {
    expect(planOf('Step 1: 設定\nRisk: 低い').steps[0].risk).toBe('低い');
  });

  it('loses an indentation that all its lines share', () => {
    const [{ details }] = planOf(
      'Step 1: Set it\n    - One.\n    - Two.',
    ).steps;
    expect(plain(details)).toBe('- One.\n- Two.');
  });

  it('ends at a heading', () => {
    const { answer, steps } = planOf(
      'Step 1: Set it. Risk: low.\n\n## Rollback\nRisk: it charges twice.',
    );
    expect(plain(answer)).toMatch(/\n\n## Rollback\nRisk: it charges twice\.$/);
    expect(steps).toMatchObject([{ risk: 'low.', claim_ids: ['C2'] }]);
  });
});

describe('an amendment to a plan', () => {
  // The steps are C2, C4 and C6, and the first two have a claim under them.
  const plan = planOf(
    'Step 1: Flag\nParse it.\nStep 2: Drop\nRun it.\nRisk: high.\nStep 3: Ship\nAfter: 2\nOpen: Who?',
  );
  const [FLAG, DROP] = ['Flag|Parse it.|Not stated.|', 'Drop|Run it.|high.|'];
  const SHIP = 'Ship||Not stated.|';

  it.each([
    ['C4: delete\nC5: delete', [FLAG, SHIP]],
    ['C2: delete', [DROP, `${SHIP}S1`]],
    ['C6: delete', [FLAG, DROP]],
    ['C4: Archive', [FLAG, 'Archive|Run it.|high.|', `${SHIP}S2`]],
    [
      'After C2: Step 2: Back up\nCopy it.\nRisk: none.',
      [FLAG, 'Back up|Copy it.|none.|', DROP, `${SHIP}S3`],
    ],
    [
      'C5: Run this:\n~~~\ndrop\n~~~',
      [FLAG, 'Drop|Run this:\n~~~\ndrop\n~~~|high.|', `${SHIP}S2`],
    ],
    [
      'After C5: Risk: it locks.\nThat is all.',
      [FLAG, 'Drop|Run it.|high. it locks.|', `${SHIP}S2`],
    ],
  ])('keeps each step whole through %j', (reply, expected) => {
    const { answer, steps, open_points } = read(amended(plan, reply).value);
    expect(
      steps.map(({ action, details, risk, depends_on }) =>
        [action, plain(details), risk, depends_on].join('|'),
      ),
    ).toEqual(expected);
    expect([answer, open_points]).toEqual([plan.answer, ['Who?']]);
  });
});
