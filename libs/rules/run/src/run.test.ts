import { MAX_DISPLAY_CHARACTERS } from '@inquest/contracts';
import { describe, expect, it } from '@jest/globals';
import { phaseOf } from './state';
import {
  answer,
  child,
  faultOf,
  leaf,
  promptOf,
  replan,
  split,
  start,
  supported,
} from './test-bench';

describe('the length of an answer', () => {
  function isLimited(...replies) {
    const { system } = start()
      .replies('N1', ...replies)
      .sent.at(-1).spec;
    expect(system).toContain('You are the solver');
    return system.includes('about 200 words');
  }

  it('is limited for a question of one or two parts', () => {
    expect(isLimited(leaf)).toBe(true);
  });

  it.each([
    ['three parts', [{ ...leaf, requirements: ['a', 'b', 'c'] }]],
    ['a plan', [{ ...leaf, deliverable: 'plan' }]],
    [
      'a part of a split',
      [split({ ...child('a', ['R1', 'R2']), leaf: true }), supported],
    ],
  ])('is free for %s', (_, replies) => {
    expect(isLimited(...replies)).toBe(false);
  });
});

describe('a split', () => {
  it.each([
    [/No child is given requirement R2/, {}, [child('a', ['R1'])]],
    [/names R9/, {}, [child('a', ['R1', 'R2', 'R9'])]],
    [/"a" is used twice/, {}, [child('a', ['R1']), child('a', ['R2'])]],
    [
      /repeats the question/,
      {},
      [{ ...child('a', ['R1', 'R2']), question: ' why? ' }],
    ],
    [/depends on "z"/, {}, [child('a', ['R1', 'R2'], ['z'])]],
    [
      /form a cycle/,
      {},
      [child('a', ['R1'], ['b']), child('b', ['R2'], ['a'])],
    ],
    ...[
      { max_children: 1 },
      { max_depth: 0 },
      { max_nodes: 2 },
      { max_jobs: 9 },
      { max_requests: 9 },
      { max_tokens: 9000 },
    ].map((limit) => [
      new RegExp(`${Object.keys(limit)[0]} leaves room`),
      limit,
      [child('a', ['R1']), child('b', ['R2'])],
    ]),
  ])('is refused with %s', (fault, limits, children) => {
    expect(faultOf(start(limits).replies('N1', split(...children)))).toMatch(
      fault,
    );
  });

  it('may use the budget to the last job, and children may share a requirement', () => {
    const run = start({ max_jobs: 10 });
    run.replies(
      'N1',
      split(child('a', ['R1', 'R2']), child('b', ['R2'])),
      supported,
    );
    run.replies('N2', leaf, answer(['R1', 'R2']), supported);
    run.replies('N3', leaf, answer(['R2']), supported);
    run.replies('N1', answer(['R1', 'R2']), supported);
    expect(run.report().phase).toBe('answered');
  });

  it('gives a leaf no planner, only an outline, and the questions to leave alone', () => {
    const run = start();
    const leaves = [child('a', ['R1']), child('b', ['R2'])].map((part) => ({
      ...part,
      leaf: undefined,
    }));
    const dispatched = run.replies('N1', split(...leaves), supported);
    expect(Object.values(run.state.jobs).map(({ task }) => task)).toEqual([
      'plan',
      'review_plan',
      'solve',
      'solve',
    ]);
    expect(dispatched.sent.at(-1).spec.reading.passages.limit).toBe(0);
    expect(promptOf(dispatched)).toMatch(
      /Leave these to others\s+- About a\?[^]*lines to read, in 4 turns of up to 8 calls/,
    );
  });

  it('reports a gap once', () => {
    const run = start();
    run.replies('N1', split(child('a', ['R1']), child('b', ['R2'])), supported);
    run.replies('N2', leaf, answer(['R1']), supported);
    run.replies('N3', leaf, 'Blocked: Not here.');
    run.replies('N1', '{N2}\nUnresolved R2: No part found it.', supported);
    expect(run.report().unresolved).toHaveLength(1);
  });

  it("makes a dependent wait, and shows it its sibling's answer", () => {
    const run = start();
    run.replies(
      'N1',
      split(child('a', ['R1']), child('b', ['R2'], ['a'])),
      supported,
    );
    expect(run.state.nodes.N3.status).toBe('waiting');
    expect(
      promptOf(run.replies('N2', leaf, answer(['R1']), supported)),
    ).toContain('It is 5 (`pay.py:11`).');
  });

  it('names the gap of an unresolved child even if the synthesizer hides it', () => {
    const run = start();
    run.replies('N1', split(child('a', ['R1']), child('b', ['R2'])), supported);
    run.replies('N2', leaf, answer(['R1']), supported);
    run.replies('N3', leaf, 'Blocked: Not here.');
    run.replies('N1', answer(['R1', 'R2']), supported);
    expect(run.report()).toMatchObject({
      phase: 'partial',
      unresolved: [
        { requirement_id: 'R2', reason: expect.stringContaining('Not here.') },
      ],
    });
  });
});

describe('a replan', () => {
  it('supersedes the children, and shows the plan, the reason and what was accepted', () => {
    const run = start();
    run.replies('N1', split(child('alpha', ['R1', 'R2'])), supported);
    run.replies('N2', leaf, answer(['R1', 'R2']), supported);
    const prompt = promptOf(run.replies('N1', answer(['R1', 'R2']), replan));
    expect(run.state.nodes.N2.status).toBe('superseded');
    for (const part of ['"key":"alpha"', 'Wrong timeout.', 'Already answered'])
      expect(prompt).toContain(part);
  });

  it('stops at its limit, and reports the last answer as disputed', () => {
    const run = start({ max_replans: 1 });
    run.replies(
      'N1',
      leaf,
      answer(['R1', 'R2']),
      replan,
      leaf,
      answer(['R1', 'R2']),
      replan,
    );
    expect(run.report()).toMatchObject({
      claims: [{ status: 'provisional', objection: 'Wrong timeout.' }],
      stop_reason: expect.stringContaining('max_replans'),
    });
  });

  it('follows when cited text changed during the review, whatever the critic said', () => {
    const run = start();
    run.replies('N1', leaf, answer(['R1', 'R2']));
    const { types } = run.returns(
      'N1',
      run.replied(supported, [
        {
          artifact_id: 'a-1',
          start_line: 11,
          quote: 'timeout = 5',
          status: 'stale',
        },
      ]),
    );
    expect(types).toContain('NodeReplanned');
    expect(
      run.state.nodes.N1.proposals[0].receipt.checks.filter(
        ({ passed }) => !passed,
      ),
    ).toMatchObject([{ name: 'sources' }]);
  });
});

describe('the report', () => {
  const accepted = (said = answer(['R1', 'R2'])) => {
    const run = start();
    run.replies('N1', leaf, said, supported);
    return run;
  };

  it('marks a claim whose text has gone, and is then only partial', () => {
    expect(accepted().report({ status: 'stale' })).toMatchObject({
      phase: 'partial',
      claims: [{ status: 'stale' }],
    });
  });

  it('opens with its conclusion, and quotes each place once', () => {
    const { display_text } = accepted(
      'It is 5 [pay.py:11]. Always [pay.py:11].',
    ).report();
    expect(display_text).toMatch(
      /^# Why\?\n\nIt is 5 \(`pay\.py:11`\)\.[^]*\*\*Answered\.\*\* \*1 citation checked.*not a proof/,
    );
    expect(display_text.match(/timeout = 5/g)).toHaveLength(1);
  });

  it('quotes the lines that its author sets apart, there and only there', () => {
    const many = 'It imports x [pay.py:10]. '.repeat(3);
    const { display_text, claims } = accepted(
      `It is set here.\n[pay.py:11]\n\n${many}`,
    ).report();
    expect(claims[0]).toMatchObject({
      status: 'verified',
      citations: [{ start_line: 11 }],
    });
    expect(display_text).toContain(
      'It is set here.\n\n`pay.py:11`\n\n```py\ntimeout = 5\n```\n\nIt imports x',
    );
    expect(display_text).not.toContain('Excerpts');
  });

  it('says so when the last check could not be had', () => {
    const run = accepted();
    run.when({ type: 'FinishRun' });
    expect(run.state.report).toMatchObject({
      sources_checked: false,
      display_text: expect.stringContaining('could not be had'),
    });
  });

  it("keeps the parts' claims after a cancel, numbered through", () => {
    const run = start();
    run.replies('N1', split(child('a', ['R1']), child('b', ['R2'])), supported);
    run.replies('N2', leaf, answer(['R1']), supported);
    run.replies('N3', leaf, answer(['R2']));
    expect(run.when({ type: 'CancelRun' }).sent).toContainEqual({
      type: 'CancelAttempt',
    });
    expect(run.report()).toMatchObject({
      phase: 'cancelled',
      answer: expect.stringMatching(/\[C1\][^]*\[C2\]/),
      claims: [
        { id: 'C1', status: 'verified' },
        { id: 'C2', status: 'provisional' },
      ],
    });
  });

  it('marks its cuts, while the structured report stays whole', () => {
    const remarks = Array.from(
      { length: 30 },
      (_, n) => `Assumption: ${n} ${'<'.repeat(1900)}`,
    );
    const lines = Array(60).fill(answer(['R1', 'R2'], 'long '.repeat(200)));
    const report = accepted([...lines, ...remarks].join('\n')).report();
    expect(report.display_text.length).toBeLessThanOrEqual(
      MAX_DISPLAY_CHARACTERS,
    );
    expect(report.display_text).toMatch(
      /characters cut to fit[^]*more blocks? cut to fit/,
    );
    expect(report.claims).toHaveLength(60);
  });
});

describe('pauses', () => {
  it('goes on only once every reason is answered, and never pays twice without consent', () => {
    const run = start();
    run.when({ type: 'PauseRun' });
    run.returns('N1', { kind: 'unknown' });
    run.when({ type: 'ResumeRun' });
    expect(phaseOf(run.state)).toBe('paused');
    expect(() => run.when({ type: 'ResumeRun' })).toThrow(
      /retry_unknown.* or finish/,
    );
    expect(
      run.when({ type: 'ResumeRun', choice: 'retry_unknown' }).sent,
    ).toContainEqual(
      expect.objectContaining({ type: 'ResumeAttempt', round: 2 }),
    );
  });

  it('retries an unknown outcome twice at most when it has consent', () => {
    const run = start({}, { on_unknown: 'retry' });
    const resumed = [1, 2, 3].map(() =>
      run.returns('N1', { kind: 'unknown' }).types.includes('JobResumed'),
    );
    expect([resumed, phaseOf(run.state)]).toEqual([
      [true, true, false],
      'partial',
    ]);
  });
});

describe('the clock', () => {
  it('counts overlapping jobs once, stops the parts first, and then the run', () => {
    const run = start({ max_seconds: 100 });
    run.replies('N1', split(child('a', ['R1']), child('b', ['R2'])), supported);
    run.replies('N2', leaf, answer(['R1']), supported);
    const check = (to) =>
      run.when({
        type: 'CheckClock',
        intervals: [
          { from: 0, to },
          { from: 1000, to },
        ],
      });
    expect(check(70_000).events).toEqual([]);
    expect(check(76_000).types).toEqual([
      'NodeLeftUnresolved',
      'ChildrenSettled',
      'JobDispatched',
    ]);
    expect(check(100_000).events[0]).toMatchObject({
      type: 'RunStopped',
      cause: 'out_of_time',
    });
  });
});
