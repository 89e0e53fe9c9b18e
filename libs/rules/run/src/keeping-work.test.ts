import { citationsOf } from '@inquest/rules/evidence';
import { describe, expect, it } from '@jest/globals';
import { verification } from './report/verification';
import {
  answer,
  child,
  faultOf,
  leaf,
  objection,
  promptOf,
  replan,
  split,
  start,
  supported,
} from './test-bench';

const TWO = 'It is 6 [pay.py:11]. It imports x [pay.py:10].';
const FIX = 'C1: It is 5 [pay.py:11].';
const statuses = ({ claims }) => claims.map(({ status }) => status);
const spent = (tokens) => ({
  spend: { requests: 1, tokens, estimated_tokens: 0 },
});

describe('an objection', () => {
  it('goes back to the author, and only the change is reviewed', () => {
    const run = start();
    const ordered = run.replies('N1', leaf, TWO, objection);
    expect(ordered.types).not.toContain('NodeReplanned');
    expect(promptOf(ordered)).toMatch(
      /It is 6[^]*C1: Wrong timeout\.[^]*11\|timeout = 5/,
    );
    expect(promptOf(run.replies('N1', FIX))).toContain('Only C1 are new');
    run.replies('N1', supported);
    expect(run.report()).toMatchObject({
      phase: 'answered',
      answer: 'It is 5 (`pay.py:11`). [C1] It imports x (`pay.py:10`). [C2]',
      claims: [{ status: 'verified' }, { status: 'verified' }],
    });
  });

  it('has its amendment kept free before the critic spends', () => {
    const { events } = start().replies('N1', leaf, TWO);
    expect(events.at(-1)).toMatchObject({
      task: 'verify',
      budget: { keep_free: { requests: 2 } },
    });
    expect(events.at(-1).budget.keep_free.tokens).toBeGreaterThan(3000);
  });

  it.each([
    ['no job is left', { max_jobs: 3 }, (run) => run.replies('N1', objection)],
    [
      'no tokens are left',
      {},
      (run) => run.returns('N1', run.replied(objection), spent(119_000)),
    ],
    [
      'the author fails',
      {},
      (run) =>
        run.replies('N1', objection) &&
        run.returns('N1', {
          kind: 'faulted',
          cause: 'timeout',
          message: 'Late.',
        }),
    ],
    [
      'the author only writes nonsense',
      {},
      (run) => run.replies('N1', objection, 'C9: x', 'C9: x'),
    ],
    [
      'the critic is never content',
      {},
      (run) => run.replies('N1', objection, FIX, objection, FIX, objection),
    ],
    [
      'the run is cancelled',
      {},
      (run) => run.replies('N1', objection) && run.when({ type: 'CancelRun' }),
    ],
  ])('is marked in the answer if %s', (_, limits, goOn) => {
    const run = start(limits);
    run.replies('N1', leaf, TWO);
    goOn(run);
    const report = run.report();
    expect(report.claims).toMatchObject([
      { status: 'provisional', objection: 'Wrong timeout.' },
      { status: 'verified' },
    ]);
    expect(report.display_text).toContain(
      '(`pay.py:11`). (**Disputed:** Wrong timeout.) It imports x',
    );
    expect(report.phase).not.toBe('answered');
  });

  it('leaves an answer standing that the critic supports on the whole', () => {
    const run = start({ max_jobs: 3 });
    run.replies('N1', leaf, TWO, { ...objection, verdict: 'supported' });
    const report = run.report();
    expect([report.phase, ...statuses(report)]).toEqual([
      'answered',
      'provisional',
      'verified',
    ]);
    expect(report.stop_reason).toContain('1 disputed claim');
  });

  it('costs an unreviewed amendment only the claims that changed', () => {
    const run = start();
    run.replies('N1', leaf, TWO, objection, FIX);
    run.returns('N1', { kind: 'over_budget', limit: 'max_tokens' });
    const report = run.report();
    expect(statuses(report)).toEqual(['provisional', 'verified']);
    expect(report.display_text).toContain(
      'It is 5 (`pay.py:11`). (**Not reviewed.**)',
    );
  });

  it('must name a claim that there is', () =>
    expect(
      faultOf(
        start().replies('N1', leaf, TWO, {
          verdict: 'revise',
          objections: { C7: 'No.' },
        }),
      ),
    ).toMatch(/C7/));
});

it('lets a later attempt cite what an earlier one or the critic read', () => {
  const run = start();
  const read = {
    id: 'a-2',
    kind: 'file',
    path: 'prod.py',
    start_line: 1,
    end_line: 1,
    text: 'timeout = 9\n',
  };
  run.replies('N1', leaf, TWO);
  run.returns('N1', run.replied(replan), { artifacts: [read] });
  run.returns('N1', run.replied(leaf), { artifacts: [] });
  run.returns(
    'N1',
    run.replied('It is 5 [pay.py:11], but 9 in production [prod.py:1].'),
    { artifacts: [] },
  );
  run.replies('N1', supported);
  expect(run.report().claims).toMatchObject([
    {
      status: 'verified',
      citations: [{ path: 'pay.py' }, { quote: 'timeout = 9' }],
    },
  ]);
});

it('keeps the whole lines of an answer that is cut off twice', () => {
  const run = start();
  const cut = { ...run.replied(`${TWO}\nAnd the`), cut_off: true };
  run.replies('N1', leaf);
  run.returns('N1', cut);
  run.returns('N1', cut);
  run.replies('N1', supported);
  expect(run.report()).toMatchObject({ phase: 'partial', claims: [{}, {}] });
});

describe("a critic's note", () => {
  const ADDITION = 'After C2: It never uses x [pay.py:10].';
  const noted = { ...supported, notes: ['Nothing uses x.'] };

  it('is worked into the answer by its author', () => {
    const run = start();
    expect(promptOf(run.replies('N1', leaf, TWO, noted))).toContain(
      '- Nothing uses x.',
    );
    run.replies('N1', ADDITION, supported);
    expect(run.report()).toMatchObject({
      answer: expect.stringContaining('It never uses x'),
      critic_notes: [],
    });
  });

  it.each([
    ['no job is left', { max_jobs: 3 }, []],
    ['the author fails', {}, ['C9: x', 'C9: x']],
    [
      'the author names no claim',
      {},
      ['It is x [pay.py:10].', 'It is x [pay.py:10].'],
    ],
    ['the critic repeats it', {}, [FIX, noted]],
    ['the next review fails', {}, [ADDITION, 'Eh?', 'Eh?']],
    [
      'the addition stays disputed',
      { max_jobs: 5 },
      [ADDITION, { verdict: 'revise', objections: { C3: 'No.' } }],
    ],
  ])('stands after the answer if %s', (_, limits, replies) => {
    const run = start(limits);
    run.replies('N1', leaf, TWO, noted, ...replies);
    expect(run.report()).toMatchObject({
      phase: 'answered',
      display_text: expect.stringContaining('**Also:** Nothing uses x.'),
      claims: [{ status: 'verified' }, { status: 'verified' }],
    });
  });

  it('hides no objection that the next review has to the rest', () => {
    const run = start({ max_jobs: 5 });
    run.replies('N1', leaf, TWO, noted, ADDITION, objection);
    expect(run.report().claims[0].objection).toBe('Wrong timeout.');
  });

  it('is not worked in near the time limit', () => {
    const run = start({ max_seconds: 100 });
    run.replies('N1', leaf, TWO);
    const intervals = [{ from: 0, to: 80_000 }];
    expect(
      run.returns('N1', run.replied(noted), { intervals }).types,
    ).toContain('NodeAccepted');
  });
});

describe('a synthesis', () => {
  function withParts(limits) {
    const run = start(limits);
    run.replies('N1', split(child('a', ['R1']), child('b', ['R2'])), supported);
    run.replies('N2', leaf, '- It imports x [pay.py:10].', {
      ...supported,
      notes: ['It is unused [pay.py:10], see [a.py:1].'],
    });
    const composing = run.replies(
      'N3',
      leaf,
      TWO,
      objection,
      'Blocked: No time.',
    );
    return { run, composing };
  }

  it('sees disputed parts, and carries claims by reference with their rulings', () => {
    const { run, composing } = withParts();
    expect(promptOf(composing)).toMatch(
      /N3 \(provisional\)[^]*It is 6[^]*Disputed:\n- C1: Wrong timeout\./,
    );
    expect(
      promptOf(run.replies('N1', 'It is 5 [pay.py:11] [R2].\n\n{N2.C1}')),
    ).toContain('Only C1 are new');
    run.replies('N1', supported);
    expect(run.report()).toMatchObject({
      phase: 'answered',
      answer:
        'It is 5 (`pay.py:11`). [C1]\n\n- It imports x (`pay.py:10`). [C2]',
      claims: [{ requirement_ids: ['R2'] }, { requirement_ids: ['R1'] }],
    });
  });

  it('is given the notes on its parts, as is its critic', () => {
    const { run, composing } = withParts();
    const note = 'It is unused (`pay.py:10`), see (`a.py:1` [unchecked]).';
    expect(promptOf(composing)).toContain(`To work in:\n- ${note}`);
    expect(
      promptOf(run.replies('N1', 'It is 5 [pay.py:11] [R2].\n\n{N2.C1}')),
    ).toContain(note);
    run.replies('N1', supported);
    expect(run.report()).toMatchObject({
      critic_notes: [note],
      display_text: expect.not.stringContaining('unused'),
    });
  });

  it('carries the rows of a table with one header', () => {
    const run = start();
    run.replies('N1', split(child('a', ['R1', 'R2'])), supported);
    run.replies(
      'N2',
      leaf,
      'So.\n\n| A |\n| - |\n| x [pay.py:10] |\n| y [pay.py:10] |\n| z [pay.py:11] |',
      supported,
    );
    run.replies('N1', '## Rows\n{N2.C2}\n{N2.C4}', supported);
    expect(run.report().answer).toBe(
      '## Rows\n| A |\n| - |\n| x (`pay.py:10`) [C1] |\n| z (`pay.py:11`) [C2] |',
    );
  });

  it('lists no claim twice after a cancel', () => {
    const { run } = withParts();
    run.replies('N1', '{N2}\n{N3.C1}');
    run.when({ type: 'CancelRun' });
    expect(run.report().claims).toMatchObject([
      { text: 'It imports x.', status: 'verified' },
      { text: 'It is 6.', objection: 'Wrong timeout.' },
    ]);
  });
});

describe('verified', () => {
  it('is never said of a claim that cites nothing, or lines that nobody read', () => {
    const run = start({ max_jobs: 3 });
    run.replies(
      'N1',
      leaf,
      'It is 5 [pay.py:11]. It is 7 [pay.py:11, other.py:2]. So raise it.',
      supported,
    );
    const report = run.report();
    expect(statuses(report)).toEqual([
      'verified',
      'provisional',
      'provisional',
    ]);
    expect(report.display_text).toContain(
      '1 verified claim, 1 provisional claim, 1 uncited statement.',
    );
  });

  it('is taken from a requirement and the heading once a claim is stale', () => {
    const run = start();
    run.replies(
      'N1',
      leaf,
      `${answer(['R1'])} ${answer(['R2'], 'Also')}`,
      supported,
    );
    const report = run.report();
    const [first, second] = citationsOf(report);
    expect(
      verification(report, [first, { ...second, status: 'stale' }]),
    ).toMatchObject({
      summary: expect.stringMatching(/1 claim cites has changed/),
      claims: [{ status: 'verified' }, { status: 'stale' }],
      requirements: [{ status: 'verified' }, { status: 'unresolved' }],
    });
  });

  it('follows lines that moved, in the text too', () => {
    const run = start();
    run.replies('N1', leaf, answer(['R1', 'R2']), supported);
    expect(
      run.report({ status: 'moved', start_line: 14, end_line: 14 }).answer,
    ).toBe('It is 5 (`pay.py:14`). [C1]');
  });
});

it('reads an answer in the form that format 1 asked for', () => {
  const run = start();
  const claims = [
    {
      id: 'C1',
      text: 'It is 5.',
      requirement_ids: ['R1', 'R2'],
      citations: [{ artifact_id: 'a-1', quote: '=5' }],
    },
  ];
  run.replies(
    'N1',
    leaf,
    { decision: 'answer', answer: 'Five [C1].', claims },
    supported,
  );
  expect(run.report()).toMatchObject({
    phase: 'answered',
    claims: [{ status: 'verified', citations: [{ quote: 'timeout = 5' }] }],
  });
});
