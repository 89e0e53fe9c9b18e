import { budgets, totalsOf } from '@inquest/rules/budget';
import { scenario } from '@inquest/rules/decider';
import { describe, expect, it } from '@jest/globals';
import { attempts } from './decider';
import { nextAction } from './next';

const ID = 'run-1.J1';
const model = {
  name: 'm',
  thinking_tokens: 0,
  overhead_tokens: 0,
  context_tokens: 100_000,
  native_tools: true,
  metered: true,
};
const budget = {
  limit: { tokens: 100_000, requests: 10 },
  keep_free: { tokens: 0, requests: 0 },
};
const terms = {
  model,
  budget,
  allowance: { tokens: 100_000, requests: 10, artifacts: 5 },
  max_output_tokens: 1000,
};
const spec = {
  requester: { kind: 'run', id: 'run-1' },
  budget_id: 'run-1',
  system: 'You are the solver.',
  parts: ['Why?'],
  artifacts: [],
  reading: { workspace: { id: 'w', path: '/w' }, recheck: [] },
};
const request = (changes = {}) => ({
  type: 'RequestAttempt',
  spec,
  terms: { ...terms, ...changes },
});
const claim = (epoch = 1, round = 1) => ({ round, epoch, claimed_at: 0 });
const usage = { input_tokens: 30, output_tokens: 10 };
const reply = (fields = {}) => ({
  kind: 'reply',
  text: '{}',
  tool_calls: [],
  cut_off: false,
  usage,
  warnings: [],
  ...fields,
});
const fault = (cause, fields = {}) => ({
  kind: 'fault',
  cause,
  message: 'No.',
  unserved: true,
  usage: null,
  ...fields,
});
const send = (n, by = claim()) => ({
  type: 'SendRequest',
  claim: by,
  request_id: `${ID}.1.${n}`,
  estimate_tokens: 2000,
});
const record = (n, outcome) => ({
  type: 'RecordOutcome',
  claim: claim(),
  request_id: `${ID}.1.${n}`,
  outcome,
});
const offer = {
  type: 'OfferTools',
  claim: claim(),
  tools: [{ name: 'deep_read_file', description: 'Reads.', parameters: {} }],
};
const given = (first, ...commands) =>
  scenario(
    attempts,
    ID,
    first,
    ...(first.type === 'RequestAttempt' ? [offer] : []),
    ...commands,
  );
const next = (attempt) => nextAction(attempt.state, attempt.now);

function read(n, path, start_line, end_line, text = 'x') {
  const artifact = {
    id: `a-${path}-${end_line}`,
    path,
    start_line,
    end_line,
    text,
  };
  return [
    send(n),
    record(
      n,
      reply({
        tool_calls: [{ id: `c${n}`, name: 'deep_read_file', input: { path } }],
      }),
    ),
    {
      type: 'RecordToolResults',
      claim: claim(),
      results: [{ text: '', artifacts: [artifact] }],
    },
  ];
}

describe('what a request is charged', () => {
  it.each([
    [
      'its reported usage',
      reply(),
      { type: 'SettleTokens', tokens: 40, estimated: false },
    ],
    [
      'its estimate without usage',
      reply({ usage: null }),
      { type: 'SettleTokens', tokens: 2000, estimated: true },
    ],
    [
      'its estimate on a time-out',
      fault('timeout', { unserved: false }),
      { type: 'SettleTokens', tokens: 2000 },
    ],
    [
      'nothing if it was not served',
      fault('rate_limited'),
      { type: 'ReleaseTokens' },
    ],
  ])('is %s', (_, outcome, ending) => {
    expect(
      given(request(), send(1)).when(record(1, outcome)).sent,
    ).toMatchObject([ending]);
  });
});

describe('cancelling', () => {
  const permutations = (items) =>
    items.length < 2
      ? [items]
      : items.flatMap((item, at) =>
          permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]),
        );

  it.each([
    ['before the request leaves costs nothing', [], 0],
    ['mid-reply keeps the estimate', [send(1)], 2000],
  ])('%s, in whatever order the ledger hears of it', (_, before, spent) => {
    const { sent } = given(request(), ...before).when({
      type: 'CancelAttempt',
    });
    const reserve = {
      type: 'ReserveTokens',
      request_id: `${ID}.1.1`,
      tokens: 2000,
      terms: budget,
    };
    for (const order of permutations([
      reserve,
      ...sent.filter(({ type }) => type !== 'RecordRound'),
    ])) {
      const { reservations } = scenario(budgets, 'run-1', ...order).state;
      expect(totalsOf(reservations.values())).toMatchObject({ spent, held: 0 });
    }
  });

  it('answers a request that the cancel overtook', () => {
    const { sent } = given({ type: 'CancelAttempt' }).when(request());
    expect(sent.at(-1).result.outcome).toEqual({ kind: 'cancelled' });
  });

  it('lets nothing be sent afterwards', () => {
    expect(() =>
      given(request(), { type: 'CancelAttempt' }).when(send(1)),
    ).toThrow(/taken over or ended/);
  });
});

describe('epochs', () => {
  const takeOver = { type: 'ClaimAttempt', claim: claim(2) };

  it('never sends again a request whose outcome is unknown', () => {
    const { sent } = given(request(), send(1)).when(takeOver);
    expect(sent[0]).toMatchObject({
      type: 'SettleTokens',
      tokens: 2000,
      estimated: true,
    });
    expect(sent.at(-1).result.outcome).toEqual({ kind: 'unknown' });
  });

  it("takes only the usage from an old epoch's late reply, and only once", () => {
    const attempt = given(request(), send(1), takeOver);
    expect(attempt.when(record(1, reply())).sent).toMatchObject([
      { tokens: 40, estimated: false },
    ]);
    expect(attempt.when(record(1, reply())).events).toEqual([]);
  });

  it('goes on from the journal after a takeover, and shuts the old owner out', () => {
    const attempt = given(request(), ...read(1, 'a', 1, 9), takeOver);
    expect(next(attempt)).toMatchObject({
      type: 'request',
      request_id: `${ID}.1.2`,
    });
    expect(() => attempt.when(send(2))).toThrow(/taken over/);
  });

  it("ends a lost claim's time at its last sign of life", () => {
    const attempt = given(request());
    attempt.now = 5;
    attempt.when(send(1));
    attempt.now = 9000;
    attempt.when({
      type: 'ClaimAttempt',
      claim: { ...claim(2), claimed_at: 9000 },
    });
    expect(attempt.state.intervals).toEqual([
      { from: 0, to: 5 },
      { from: 9000, to: 9000 },
    ]);
  });
});

describe('the agent loop', () => {
  it('records the calls as they were parsed, and folds no others', () => {
    const text = '{"tool": "deep_read_file", "arguments": {"path": "a"}}';
    const attempt = given(request(), send(1));
    const before = attempt.state;
    const [returned] = attempt.when(record(1, reply({ text }))).events;
    expect(returned.calls).toEqual([
      { id: 'text_1', name: 'deep_read_file', input: { path: 'a' } },
    ]);
    expect(
      attempts.evolve(before, { ...returned, calls: [] }).requests[0].calls,
    ).toEqual([]);
  });

  it('counts no search hit toward its share of artifacts', () => {
    const [sent, returned, results] = read(1, 'a', 1, 9);
    results.results[0].artifacts[0].in_passing = true;
    const attempt = given(
      request({ allowance: { ...terms.allowance, artifacts: 0 } }),
      sent,
      returned,
    );
    expect(attempt.when(results).events[0].results).toEqual(results.results);
  });

  it('keeps what it sent in a last turn, and the thoughts of that turn, for a repair', () => {
    const attempt = given(
      request(),
      { ...send(1), hurried: 'allowance' },
      record(1, reply({ replay: 'THOUGHTS' })),
      { type: 'FinishRound', claim: claim(), outcome: { kind: 'replied' } },
      { type: 'ResumeAttempt', round: 2, terms, remark: 'Again.' },
    );
    expect(next(attempt).request.messages.slice(1)).toMatchObject([
      { text: expect.stringContaining('last turn') },
      { replay: 'THOUGHTS' },
      { text: 'Again.' },
    ]);
  });

  it('takes the tools from an agent that only rereads', () => {
    const attempt = given(
      request(),
      ...read(1, 'a', 1, 9),
      ...read(2, 'b', 1, 9),
      ...read(3, 'a', 1, 10),
    );
    expect(next(attempt).request.tools).toBe('offered');
    attempt.when(...read(4, 'b', 1, 10));
    expect(next(attempt)).toMatchObject({
      hurried: 'not_learning',
      request: { tools: 'withdrawn' },
    });
  });

  it('reads no more artifacts than its share', () => {
    const attempt = given(
      request({ allowance: { ...terms.allowance, artifacts: 1 } }),
      ...read(1, 'a', 1, 9),
    );
    expect(attempt.when(...read(2, 'b', 1, 9)).events.at(-1).results).toEqual([
      { text: expect.stringMatching(/share of artifacts/), artifacts: [] },
    ]);
  });

  it('cuts a last turn to what the ledger can still grant, or gives up', () => {
    const attempt = given(
      request(),
      ...read(1, 'a', 1, 9, 'word '.repeat(3000)),
    );
    const short = (available_tokens) => ({
      type: 'RecordShortfall',
      claim: claim(),
      shortfall: { limit: 'max_tokens', available_tokens },
    });
    attempt.when(short(3000));
    expect(next(attempt).estimate_tokens).toBeLessThanOrEqual(3000);
    expect(JSON.stringify(next(attempt).request.messages)).toContain(
      'cut to fit',
    );
    attempt.when(short(300));
    expect(next(attempt).outcome).toEqual({
      kind: 'over_budget',
      limit: 'max_tokens',
    });
  });

  it('cuts all else before what must stay verbatim', () => {
    const long = 'word '.repeat(1200);
    const attempt = given({
      ...request(),
      spec: { ...spec, parts: [long], verbatim: [`Candidate: ${long}`] },
    });
    attempt.when({
      type: 'RecordShortfall',
      claim: claim(),
      shortfall: { limit: 'max_tokens', available_tokens: 4000 },
    });
    const [{ text }] = next(attempt).request.messages;
    expect(text).toContain('cut to fit');
    expect(text).toContain(`Candidate: ${long}`);
  });

  it('reserves thinking and overhead on top of the output limit', () => {
    const plain = next(given(request())).estimate_tokens;
    const thinker = { ...model, thinking_tokens: 2048, overhead_tokens: 500 };
    expect(next(given(request({ model: thinker }))).estimate_tokens).toBe(
      plain + 2548,
    );
  });
});
