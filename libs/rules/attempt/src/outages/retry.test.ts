import { scenario } from '@inquest/rules/decider';
import { describe, expect, it } from '@jest/globals';
import { activeSeconds, intervalsAt } from '../active-time';
import { activityOf } from '../activity';
import { attempts } from '../decider';
import { nextAction } from '../next';
import { spendOf } from '../spend';
import { nextRequestId } from '../state';
import { backoffAfter } from './backoff';

const MAX_WAIT_MS = 300_000;
const model = {
  name: 'm',
  thinking_tokens: 0,
  overhead_tokens: 0,
  context_tokens: 100_000,
  native_tools: true,
  metered: true,
};
const terms = {
  model,
  allowance: { tokens: 100_000, requests: 10, artifacts: 5 },
  max_output_tokens: 1000,
};
const usage = { input_tokens: 30, output_tokens: 10 };
const REPLY = {
  kind: 'reply',
  text: '{}',
  tool_calls: [],
  cut_off: false,
  usage,
  warnings: [],
};
const fault = (cause, fields = {}) => ({
  kind: 'fault',
  cause,
  message: 'No.',
  unserved: true,
  usage: null,
  ...fields,
});
const PAID = fault('server_error', { unserved: false });

/** An attempt that is driven by hand, in simulated time. */
function job({ kind = 'run', id = 'run-1.J1', reading = undefined } = {}) {
  const spec = {
    requester: { kind, id: 'run-1' },
    budget_id: 'run-1',
    system: '',
    parts: ['Why?'],
    artifacts: [],
    reading,
  };
  const stream = scenario(attempts, id, {
    type: 'RequestAttempt',
    spec,
    terms,
  });
  let claim = { round: 1, epoch: 1, claimed_at: 0 };
  const [tries, sent] = [[], []];
  const note = (command) => {
    const result = stream.when({ ...command, claim });
    sent.push(...result.sent);
    return result;
  };
  const next = (shared) =>
    nextAction(stream.state, stream.now, { shared, max_wait_ms: MAX_WAIT_MS });
  const send = () =>
    note({
      type: 'SendRequest',
      request_id: nextRequestId(stream.state),
      estimate_tokens: 2000,
    });
  function request(outcome, took_ms = 100) {
    const request_id = nextRequestId(stream.state);
    tries.push(stream.now);
    send();
    stream.now += took_ms;
    note({ type: 'RecordOutcome', request_id, outcome });
  }
  /** Until the round's end, with a model that answers by the time. */
  function drive(answer, took_ms) {
    for (let action = next(); ; action = next()) {
      if (action.type === 'finish') return action.outcome;
      if (action.type === 'request') request(answer(stream.now), took_ms);
      else {
        note({ ...action, type: 'WaitForModel' });
        stream.now = action.until;
        claim = { ...claim, epoch: claim.epoch + 1, claimed_at: stream.now };
      }
    }
  }
  return { stream, tries, sent, note, next, send, request, drive };
}

const downFor = (ms, outcome) => (now) => (now < ms ? outcome : REPLY);

describe("a run's job", () => {
  it.each([
    fault('rate_limited'),
    fault('rate_limited', { retry_after_ms: 20_000 }),
    fault('server_error'),
    fault('connection_lost'),
  ])(
    'waits out four minutes of %j, at no cost, and tells its run once',
    (outcome) => {
      const { drive, stream, sent } = job();
      expect(drive(downFor(240_000, outcome))).toMatchObject({
        kind: 'replied',
      });
      expect(spendOf(stream.state.requests)).toMatchObject({
        requests: 1,
        tokens: 40,
      });
      expect(activeSeconds(stream.state.intervals)).toBeCloseTo(0.1);
      expect(sent.filter(({ type }) => type === 'RecordWait')).toMatchObject([
        { reason: 'No.' },
      ]);
    },
  );

  it('backs off further each time, and not in step with another job', () => {
    const [one, other] = [job(), job({ id: 'run-2.J1' })];
    for (const { drive } of [one, other])
      drive(downFor(60_000, fault('rate_limited')), 0);
    const gaps = one.tries.slice(1).map((at, index) => at - one.tries[index]);
    expect(gaps[0]).toBeLessThanOrEqual(500);
    expect(gaps.slice(4).every((gap) => gap >= 4000 && gap <= 8000)).toBe(true);
    expect(one.tries.filter((at) => other.tries.includes(at))).toEqual([0]);
  });

  it('is never early for Retry-After', () => {
    const { drive, tries } = job();
    drive(downFor(1, fault('rate_limited', { retry_after_ms: 130_000 })), 0);
    expect(tries).toEqual([0, 130_000]);
  });

  it.each([
    [fault('server_error'), /^No\. \(waited (29\d|300) seconds\)$/],
    [
      fault('rate_limited', { retry_after_ms: 3_600_000 }),
      /next try would be in 3,600 seconds/,
    ],
    [PAID, /tried 6 times/],
    [fault('malformed_reply', { unserved: false }), /tried 3 times/],
    [fault('bad_key'), /^No\.$/],
  ])('gives up on %j with the cause', (outcome, message) => {
    expect(job().drive(() => outcome)).toEqual({
      kind: 'faulted',
      cause: outcome.cause,
      message: expect.stringMatching(message),
    });
  });

  it('pays for few tries while they may have been served', () => {
    const { drive, tries } = job();
    expect(drive(downFor(30_000, PAID))).toMatchObject({ kind: 'replied' });
    expect(tries).toHaveLength(5);
  });

  it('blames the outage, not the budget, when paid tries use that up', () => {
    const { request, note, next, stream } = job();
    request(PAID);
    stream.now += 1000;
    note({
      type: 'RecordShortfall',
      shortfall: { limit: 'max_requests', available_tokens: 0 },
    });
    expect(next().outcome).toMatchObject({
      kind: 'faulted',
      cause: 'server_error',
    });
  });

  it("heeds another's fault before it has sent anything", () => {
    const shared = backoffAfter(
      undefined,
      fault('rate_limited', { retry_after_ms: 9000 }),
      'other',
      0,
    );
    const { type, until, message } = job().next(shared);
    expect([type, message, until >= 9000]).toEqual(['wait', 'No.', true]);
  });
});

describe.each(['investigation', 'thread', 'memory'])(
  'a request for %s, which cannot pause,',
  (kind) => {
    it.each([
      [fault('rate_limited'), 100],
      [fault('rate_limited', { retry_after_ms: 25_000 }), 100],
      [fault('connection_lost'), 10_000],
      [PAID, 100],
    ])('fails within 45 s of %j', (outcome, took_ms) => {
      const { drive, stream } = job({ kind });
      expect(drive(() => outcome, took_ms)).toMatchObject({
        kind: 'faulted',
        cause: outcome.cause,
      });
      expect(stream.now).toBeLessThan(45_000);
    });

    it('outlasts 30 s', () =>
      expect(
        job({ kind }).drive(downFor(30_000, fault('server_error'))),
      ).toMatchObject({ kind: 'replied' }));
  },
);

describe("a model's back-off", () => {
  const after = (known, now, outcome = fault('rate_limited')) =>
    backoffAfter(known, outcome, 'r', now);

  it('counts requests that fail together once, and grows with later ones', () => {
    const first = after(undefined, 0);
    expect(after(first, 10)).toEqual(first);
    expect(after(first, 600)).toMatchObject({ faults: 2 });
  });

  it('ends with a reply, unless that was already on its way', () => {
    const first = after(
      undefined,
      0,
      fault('rate_limited', { retry_after_ms: 5000 }),
    );
    expect(after(first, 10, REPLY)).toMatchObject({ until: 5000 });
    expect(after(first, 6000, REPLY)).toBeUndefined();
  });

  it("is not begun by one request's own fault", () =>
    expect(after(undefined, 0, fault('malformed_reply'))).toBeUndefined());
});

describe('a freeze', () => {
  const frozen = { from: 2000, to: 42_000 };

  it('is not active time, before it is journalled or after, however often it is told', () => {
    const { stream, send, note } = job();
    send();
    stream.now = 43_000;
    expect(activeSeconds(intervalsAt(stream.state, stream.now, [frozen]))).toBe(
      3,
    );
    expect(note({ type: 'RecordLostTime', ...frozen }).types).toEqual([
      'TimeLost',
    ]);
    expect(note({ type: 'RecordLostTime', ...frozen }).types).toEqual([]);
    expect(activeSeconds(intervalsAt(stream.state, 44_000))).toBe(4);
  });
});

it('says what an agent is doing at each step', () => {
  const { stream, note, send, request, next } = job({
    reading: { recheck: [] },
  });
  const doing = () => activityOf(stream.state, stream.now).text;
  expect(doing()).toBe('waiting for its turn');
  note({ type: 'OfferTools', tools: [] });
  const input = { path: 'x.py', start_line: 120, end_line: 180 };
  request({
    ...REPLY,
    text: 'Unchecked.',
    tool_calls: [{ id: 'c', name: 'deep_read_file', input }],
  });
  expect(doing()).toBe('reading x.py:120-180');
  note({ type: 'RecordToolResults', results: [{ text: '', artifacts: [] }] });
  request(fault('rate_limited', { retry_after_ms: 7000 }));
  note({ ...next(), type: 'WaitForModel' });
  expect(doing()).toBe('waiting to try again in 7 s: No.');
  send();
  expect(doing()).toBe('thinking, after reading x.py:120-180');
});

it('shows the query that an agent is running', () => {
  const { stream, note, request } = job({ reading: { recheck: [] } });
  note({ type: 'OfferTools', tools: [] });
  const input = { sql: 'SELECT 1\nFROM logs' };
  request({ ...REPLY, tool_calls: [{ id: 'c', name: 'deep_query', input }] });
  expect(activityOf(stream.state, stream.now).text).toBe(
    'running SELECT 1 FROM logs',
  );
});
