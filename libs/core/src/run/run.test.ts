import { LIMITS, MAX_DISPLAY_CHARACTERS, ROLES } from '@inquest/contracts';
import { describe, expect, it } from '@jest/globals';
import { scenario } from '../scenario';
import { runs } from './decider';
import { citationsToReport } from './report/assemble';
import { jobsOut, phaseOf } from './state';

const model = {
  name: 'm',
  thinking_tokens: 0,
  overhead_tokens: 0,
  metered: true,
  warnings: [],
};
const artifact = {
  id: 'a-1',
  path: 'pay.py',
  start_line: 10,
  end_line: 11,
  text: 'import x\ntimeout = 5\n',
  file_digest: 'sha256:f',
};
const requirements = [
  { id: 'R1', text: 'One.' },
  { id: 'R2', text: 'Two.' },
];
const child = (key, requirement_ids, depends_on = []) => ({
  key,
  question: `About ${key}?`,
  requirement_ids,
  depends_on,
});
const split = (...children) => ({ decision: 'split', requirements, children });
const leaf = { decision: 'leaf', requirements };
const supported = { verdict: 'supported', reason: 'Sound.' };
const revise = { verdict: 'revise', reason: 'Wrong timeout.' };
const claim = (requirement_ids, fields = {}) => ({
  id: 'C1',
  text: 'It is 5.',
  requirement_ids,
  citations: [{ artifact_id: 'a-1', quote: 'timeout=5' }],
  ...fields,
});
const answer = (ids, fields = {}) => ({
  decision: 'answer',
  answer: 'Five [C1].',
  claims: [claim(ids)],
  ...fields,
});

function start(limits = {}, settings = {}) {
  const defaults = Object.fromEntries(
    Object.entries(LIMITS).map(([name, limit]) => [name, limit.default]),
  );
  const models = Object.fromEntries(ROLES.map((role) => [role, model]));
  const spec = {
    problem: 'Why?',
    workspace: { id: 'w', path: '/w' },
    settings: {
      mode: 'standard',
      on_unknown: 'pause',
      models,
      limits: { ...defaults, ...limits },
      ...settings,
    },
  };
  const run = scenario(runs, 'run-1', { type: 'StartRun', spec });
  const returns = (node_id, outcome, fields = {}) => {
    const job = jobsOut(run.state).find((out) => out.node_id === node_id);
    const spend = { requests: job.round, tokens: 100, estimated_tokens: 0 };
    const result = {
      attempt_id: `run-1.${job.id}`,
      round: job.round,
      epoch: 1,
      outcome,
      artifacts: [artifact],
      spend,
      intervals: [],
      ...fields,
    };
    return run.when({ type: 'RecordRound', result });
  };
  const replied = (said, rechecked = []) => ({
    kind: 'replied',
    text: JSON.stringify(said),
    cut_off: false,
    warnings: [],
    rechecked,
  });
  return Object.assign(run, {
    returns,
    replied,
    replies: (node_id, ...all) =>
      all.map((said) => returns(node_id, replied(said))).at(-1),
    report(change = {}) {
      run.when({
        type: 'FinishRun',
        citations: citationsToReport(run.state).map((citation) => ({
          ...citation,
          ...change,
        })),
      });
      return run.state.report;
    },
  });
}

const promptOf = ({ sent }) =>
  sent.findLast(({ type }) => type === 'RequestAttempt').spec.parts.join('\n');
const faultOf = ({ events }) =>
  events.find(({ type }) => type === 'ReplyRejected')?.fault;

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
    ).toContain('It is 5.');
  });

  it('names the gap of an unresolved child even if the synthesizer hides it', () => {
    const run = start();
    run.replies('N1', split(child('a', ['R1']), child('b', ['R2'])), supported);
    run.replies('N2', leaf, answer(['R1']), supported);
    run.replies('N3', { decision: 'blocked', reason: 'Not here.' });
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
    const prompt = promptOf(run.replies('N1', answer(['R1', 'R2']), revise));
    expect(run.state.nodes.N2.status).toBe('superseded');
    for (const part of ['"key":"alpha"', 'Wrong timeout.', 'Already answered'])
      expect(prompt).toContain(part);
  });

  it('stops at its limit, and reports nothing that the critic refused', () => {
    const run = start({ max_replans: 1 });
    run.replies(
      'N1',
      leaf,
      answer(['R1', 'R2']),
      revise,
      leaf,
      answer(['R1', 'R2']),
      revise,
    );
    expect(run.state.report).toMatchObject({
      claims: [],
      stop_reason: expect.stringContaining('max_replans'),
    });
  });

  it('follows when cited text changed during the review, whatever the critic said', () => {
    const run = start();
    run.replies('N1', leaf, answer(['R1', 'R2']));
    const { types } = run.returns(
      'N1',
      run.replied(supported, [
        { artifact_id: 'a-1', quote: 'timeout = 5', status: 'stale' },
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

describe('a candidate', () => {
  const step = {
    id: 'S1',
    action: 'Do.',
    done_when: 'Done.',
    risk: 'Low.',
    claim_ids: ['C1'],
  };

  it.each([
    [/R2 has no claim/, answer(['R1'])],
    [/R7 is not one of your/, answer(['R1', 'R2', 'R7'])],
    [
      /too short/,
      answer([], {
        claims: [
          claim(['R1', 'R2'], {
            citations: [{ artifact_id: 'a-1', quote: '=' }],
          }),
        ],
      }),
    ],
    [
      /C9, which is not one of your claims/,
      answer(['R1', 'R2'], { steps: [{ ...step, claim_ids: ['C9'] }] }),
    ],
    [
      /not an earlier step/,
      answer(['R1', 'R2'], { steps: [{ ...step, depends_on: ['S1'] }] }),
    ],
  ])('is refused with %s', (fault, said) =>
    expect(faultOf(start().replies('N1', leaf, said))).toMatch(fault),
  );

  it('needs steps when the problem asks for a plan', () => {
    expect(
      faultOf(
        start().replies(
          'N1',
          { ...leaf, deliverable: 'plan' },
          answer(['R1', 'R2']),
        ),
      ),
    ).toMatch(/asks for a plan/);
  });

  it('gets its lines and its quote from the file, and is labelled when it cites nothing', () => {
    const run = start();
    run.replies(
      'N1',
      leaf,
      answer([], {
        claims: [claim(['R1']), claim(['R2'], { id: 'C2', citations: [] })],
      }),
      supported,
    );
    expect(run.report().claims).toMatchObject([
      {
        analytical: false,
        citations: [
          {
            path: 'pay.py',
            start_line: 11,
            end_line: 11,
            quote: 'timeout = 5',
          },
        ],
      },
      { analytical: true },
    ]);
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
    const claims = Array.from({ length: 60 }, (_, n) =>
      claim(['R1', 'R2'], { id: `C${n}`, text: 'long '.repeat(900) }),
    );
    const report = accepted(
      answer([], { answer: 'x '.repeat(90_000), claims }),
    ).report();
    expect(report.display_text.length).toBeLessThanOrEqual(
      MAX_DISPLAY_CHARACTERS,
    );
    expect(report.display_text).toMatch(
      /characters cut to fit[^]*more blocks cut to fit/,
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
