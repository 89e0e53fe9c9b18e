import { describe, expect, it } from '@jest/globals';
import { jobsOut } from '../state';
import { child, faultOf, promptOf, start, supported } from '../test-bench';
import { runView } from '../view';

const DRAFTS = ['N1.1', 'N1.2'];
const ALL = [...DRAFTS, 'N1.3'];

/** Requirement Rn has check Kn. */
function plan(count, fields) {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  return {
    requirements: numbers.map((n) => ({ id: `R${n}`, text: 'Say.' })),
    checks: numbers.map((n) => ({
      id: `K${n}`,
      requirement_id: `R${n}`,
      text: 'Shows it.',
    })),
    decision: 'leaf',
    ...fields,
  };
}
const leaf = plan(2);
const part = (key, requirements, checks) => ({
  ...child(
    key,
    requirements.map((n) => `R${n}`),
  ),
  check_ids: checks.map((n) => `K${n}`),
});
const split = (...children) => plan(3, { decision: 'split', children });
const draft = (text, remark = '') => `${text} [pay.py:11]\n${remark}`;
const revise = { verdict: 'revise', reason: 'Wrong timeout.' };
const blocked = 'Blocked: No file.';

const ruling = (decision, ids, { mark = 'supported', ...fields } = {}) => ({
  checks: ['K1', 'K2'].map((check_id) => ({
    check_id,
    relation: 'agreement',
    marks: ids.map((candidate_id) => ({ candidate_id, mark, reason: 'Seen.' })),
  })),
  decision,
  candidate_id: ids.at(-1),
  reason: 'The fullest.',
  ...fields,
});

const quality = (limits) => start(limits, { mode: 'quality' });
const tasksOut = (run) => jobsOut(run.state).map(({ task }) => task);
const matrixOf = (run) => runView(run.state, 1).nodes[0].matrix;

function drafted(limits) {
  const run = quality(limits);
  run.replies('N1', leaf, supported, draft('First.'), draft('Second.'));
  return run;
}

describe('a plan with checks', () => {
  it('refuses a child with three requirements and checks for two, though a sibling checks the third', () => {
    const said = split(part('a', [1, 2, 3], [1, 2]), part('b', [3], [3]));
    expect(faultOf(quality().replies('N1', said))).toBe(
      `Child "a" is given R3 but no check for it. A sibling's check does not count.`,
    );
  });

  it('lets two children share a requirement that both check', () => {
    const run = quality();
    run.replies(
      'N1',
      split(part('a', [1, 2, 3], [1, 2, 3]), part('b', [3], [3])),
      supported,
    );
    expect(run.state.nodes.N3.check_ids).toEqual(['K3']);
  });

  it.each([
    [
      /has check K3 but is not given its requirement/,
      split(part('a', [1, 2], [1, 2, 3]), part('b', [3], [3])),
    ],
    [/A child cannot add a check/, split(part('a', [1, 2, 3], [1, 2, 3, 4]))],
    [/R2 has no check/, plan(2, { checks: plan(1).checks })],
    [
      /K2 is for R2, which is not a requirement/,
      plan(1, { checks: leaf.checks }),
    ],
    [/^checks: /, plan(1, { checks: undefined })],
  ])('is refused with %s', (fault, said) => {
    expect(faultOf(quality().replies('N1', said))).toMatch(fault);
  });

  it('counts five jobs for each child', () => {
    const said = split(part('a', [1, 2], [1, 2]), part('b', [3], [3]));
    expect(faultOf(quality({ max_jobs: 13 }).replies('N1', said))).toMatch(
      /max_jobs leaves room for 1/,
    );
    expect(
      faultOf(quality({ max_jobs: 14 }).replies('N1', said)),
    ).toBeUndefined();
  });

  it('may have its checks rewritten by the root until they have been used, and never by a child', () => {
    const easier = {
      checks: leaf.checks.map((check) => ({ ...check, text: 'Anything.' })),
    };
    const early = quality();
    early.replies('N1', leaf, revise, plan(2, easier));
    expect(early.state.checks).toEqual(easier.checks);

    const late = drafted();
    late.replies('N1', ruling('replan', DRAFTS), plan(2, easier));
    expect(late.state.checks).toEqual(leaf.checks);

    const steered = drafted();
    steered.replies('N1', ruling('replan', DRAFTS));
    steered.when({ type: 'AddInput', text: 'No SQL.', as_constraint: true });
    steered.replies('N1', leaf, leaf, revise, plan(2, easier));
    expect(steered.state.checks).toEqual(easier.checks);

    const tree = quality();
    tree.replies('N1', split(part('a', [1, 2, 3], [1, 2, 3])), supported);
    tree.replies('N2', plan(2, easier));
    expect(tree.state.checks).toEqual(plan(3).checks);
  });
});

describe('the two drafts', () => {
  it('run side by side, and the critic waits for both', () => {
    const run = quality();
    run.replies('N1', leaf, supported);
    expect(tasksOut(run)).toEqual(['solve', 'solve_alternative']);
    run.replies('N1', draft('First.'));
    expect(tasksOut(run)).toEqual(['solve_alternative']);
    expect(matrixOf(run).checks[0].marks).toEqual([
      { candidate_id: 'N1.1', mark: 'not_assessed', reason: null },
    ]);
  });

  it('stay blind to each other after a replan, one at a time', () => {
    const run = drafted({ max_agents: 1 });
    const solver = promptOf(
      run.replies('N1', ruling('replan', DRAFTS), leaf, supported),
    );
    const alternative = promptOf(run.replies('N1', draft('Third.')));
    expect(solver.match(/First|Second/g)).toEqual(['First']);
    expect(alternative.match(/First|Second|Third/g)).toEqual(['Second']);
  });

  it('are repaired each in its own job', () => {
    const run = quality();
    run.replies('N1', leaf, supported, draft('First.'));
    const { events } = run.replies('N1', { decision: 'answer' });
    expect(events.at(-1)).toMatchObject({ type: 'JobResumed', job_id: 'J4' });
  });

  it.each([
    [[blocked, draft('Only.')], 'solver'],
    [[draft('Only.'), 'Too big: No file.'], 'alternative'],
  ])(
    'go on as one when the other fails, and the report says so',
    (replies, role) => {
      const run = quality();
      run.replies(
        'N1',
        leaf,
        supported,
        ...replies,
        ruling('select', ['N1.1']),
      );
      expect(run.report().phase).toBe('answered');
      expect(run.report().display_text).toMatch(
        new RegExp(`No draft from the ${role}:.*No file`),
      );
    },
  );

  it('leave the node unresolved when both fail', () => {
    const run = quality();
    run.replies('N1', leaf, supported, blocked, blocked);
    expect(run.report()).toMatchObject({
      phase: 'partial',
      stop_reason: 'No file.',
    });
  });

  it("do not take the critic's job", () => {
    const run = quality({ max_jobs: 4 });
    run.replies('N1', leaf, supported, draft('Only.'));
    expect(tasksOut(run)).toEqual(['compare']);
  });
});

describe('a ruling', () => {
  it.each([
    [
      /one entry for each of N1.1, N1.2, not for N1.1/,
      ruling('select', ['N1.1']),
    ],
    [
      /one entry for each of K1, K2, not for none/,
      ruling('select', DRAFTS, { checks: [] }),
    ],
    [
      /N1.2 cannot be selected: it is unresolved on K1/,
      ruling('select', DRAFTS, { mark: 'Unresolved' }),
    ],
    [/while an issue is open/, ruling('select', DRAFTS, { issues: ['Hm.'] })],
    [
      /"repair" needs a "candidate_id"/,
      ruling('repair', DRAFTS, { candidate_id: 'N9.1' }),
    ],
  ])('is refused with %s', (fault, said) => {
    expect(faultOf(drafted().replies('N1', said))).toMatch(fault);
  });

  it('can select the earlier draft, which is then the answer', () => {
    const run = drafted();
    run.replies('N1', ruling('select', DRAFTS, { candidate_id: 'N1.1' }));
    expect(run.report().answer).toBe('First (`pay.py:11`). [C1]');
    expect(matrixOf(run).candidates.map(({ outcome }) => outcome)).toEqual([
      'selected',
      'not_selected',
    ]);
  });

  it("is overruled when the winner's sources changed", () => {
    const run = drafted();
    const stale = {
      artifact_id: 'a-1',
      start_line: 11,
      quote: 'timeout = 5',
      status: 'stale',
    };
    expect(
      run.returns('N1', run.replied(ruling('select', DRAFTS), [stale])).types,
    ).toContain('NodeReplanned');
  });

  it.each([
    ['unresolved', undefined],
    ['contradicted', expect.stringContaining('K1')],
  ])(
    'that selects nothing and marks all %s still reports the claims',
    (mark, objection) => {
      const run = drafted();
      run.replies('N1', ruling('unresolved', DRAFTS, { mark }));
      expect(
        run.report().claims.map((claim) => [claim.status, claim.objection]),
      ).toEqual([['provisional', objection]]);
    },
  );
});

describe('the correction', () => {
  it('starts from the candidates that the critic names', () => {
    const shown = (decision) =>
      promptOf(drafted().replies('N1', ruling(decision, DRAFTS))).match(
        /First|Second/g,
      );
    expect(shown('repair')).toEqual(['Second']);
    expect(shown('synthesize')).toEqual(['First', 'Second']);
  });

  it('is reviewed like the others, and there is no second, even after a replan', () => {
    const run = drafted();
    run.replies('N1', ruling('repair', DRAFTS), draft('Third.'));
    expect(faultOf(run.replies('N1', ruling('repair', ALL)))).toMatch(
      /correction is spent/,
    );
    run.replies(
      'N1',
      ruling('replan', ALL),
      leaf,
      supported,
      draft('A.'),
      draft('B.'),
    );
    expect(
      faultOf(run.replies('N1', ruling('synthesize', ['N1.4', 'N1.5']))),
    ).toMatch(/correction is spent/);
  });

  it('is reported as spent when it was interrupted, before the answer and with the open counts', () => {
    const run = quality();
    const second = draft('Second.', 'Open: Untested.');
    run.replies(
      'N1',
      leaf,
      supported,
      draft('First.'),
      second,
      ruling('synthesize', DRAFTS, { issues: ['A <b>gap</b>.'] }),
    );
    expect(matrixOf(run).correction.status).toBe('under_way');
    run.when({ type: 'CancelRun' });
    const { quality: summary, display_text } = run.report();
    expect(summary).toMatchObject({
      selected: null,
      open_work: 2,
      open_issues: 1,
    });
    expect(display_text).toMatch(
      /spent on a synthesis for N1 \(interrupted\)[^]*pay\.py:11/,
    );
    expect(display_text).toContain('A \\<b\\>gap');
  });
});
