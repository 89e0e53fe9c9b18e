import { transition } from '@inquest/rules/decider';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { isAllowed } from './allow-list';
import { deliveries } from './decider';
import { deliveryStatus } from './state';
import { webhookBodies } from './webhook';

const hook = { type: 'webhook', url: 'https://hooks.test/a' };
const add = { type: 'AddDestinations', destinations: [hook] };
const report = { type: 'DeliverReport' };
const pause = (paused_at) => ({ type: 'DeliverPause', paused_at });
const start = (turn, claim = 'a') => ({
  type: 'StartPost',
  index: 0,
  turn,
  claim,
});
const sent = (turn, is_last = true) => ({
  type: 'RecordSuccess',
  index: 0,
  turn,
  is_last,
});
const failed = (turn, failure = {}) => ({
  type: 'RecordFailure',
  index: 0,
  turn,
  failure: { error: 'Down.', ...failure },
  backoff_ms: [5000],
});

function after(...commands) {
  const { state, messages, refusal } = transition(
    deliveries,
    deliveries.initial('report-1'),
    commands,
    0,
  );
  return { state, refusal, to: state?.recipients[0], last: messages?.at(-1) };
}

describe('a delivery', () => {
  it('starts whichever of the report and the destinations comes last', () => {
    for (const { last } of [after(add, report), after(report, add)])
      expect(last.command).toEqual({ type: 'StartPost', index: 0, turn: 1 });
  });

  it('gives a post to the first claim only', () => {
    expect(after(add, report, start(1, 'a'), start(1, 'b')).to.claim).toBe('a');
  });

  it('tries again when the replica that posted is never heard of', () => {
    const timer = after(add, report, start(1)).last;
    expect(timer.delay_ms).toBe(30_000);
    const lost = { ...timer.command, backoff_ms: [5000] };
    expect(after(add, report, start(1), lost).to).toMatchObject({
      status: 'due',
      due_at: 5000,
    });
    expect(
      after(add, report, start(1), sent(1, false), start(2), lost).to,
    ).toMatchObject({ status: 'posting', failures: 0 });
  });

  it('waits as long as the receiver asks, up to a day', () => {
    const wait = (retry_after_ms) =>
      after(add, report, start(1), failed(1, { retry_after_ms })).last.delay_ms;
    expect([10, 60_000, 1e12].map(wait)).toEqual([5000, 60_000, 86_400_000]);
  });

  it('waits no longer than a chat platform asks', () => {
    const chat = {
      ...add,
      destinations: [{ type: 'slack', channel_id: 'C1' }],
    };
    const { last } = after(
      chat,
      report,
      start(1),
      failed(1, { retry_after_ms: 10 }),
    );
    expect(last.delay_ms).toBe(10);
  });

  it('fails when the tries run out, and goes on from the part that failed', () => {
    const down = [
      add,
      report,
      start(1),
      sent(1, false),
      start(2),
      failed(2),
      start(3),
      failed(3),
    ];
    expect(
      deliveryStatus(after(...down, { type: 'AcknowledgeReport' }).state),
    ).toBe('failed');
    expect(after(...down, { type: 'RetryDelivery' }).to).toMatchObject({
      status: 'due',
      parts_sent: 1,
      failures: 0,
    });
    expect(after(add, report, { type: 'RetryDelivery' }).refusal.code).toBe(
      'nothing_to_retry',
    );
  });

  it('puts the report before a pause that cannot get through, but not beside one in flight', () => {
    const waiting = [add, pause(1), start(1), failed(1), report];
    expect(after(...waiting, start(2)).to).toMatchObject({
      notice: 'report',
      status: 'due',
      failures: 0,
    });
    const inFlight = [add, pause(1), start(1), report];
    expect(after(...inFlight).to).toMatchObject({
      notice: 'pause-1',
      status: 'posting',
    });
    expect(after(...inFlight, sent(1)).to).toMatchObject({
      notice: 'report',
      parts_sent: 0,
    });
  });

  it('ignores a pause that later news has overtaken', () => {
    expect(after(add, pause(2), pause(1)).to.notice).toBe('pause-2');
    expect(after(add, report, pause(1)).to.notice).toBe('report');
  });

  it('does not take a delivered pause for a delivered report', () => {
    expect(deliveryStatus(after(add, pause(1), start(1), sent(1)).state)).toBe(
      'pending',
    );
  });
});

it.each([
  ['https://hooks.test/team', true],
  ['HTTPS://Hooks.Test:443/team/a?token=%2F', true],
  ['https://open.test/any%2Fthing', true],
  ['https://hooks.test/teammate', false],
  ['https://hooks.test/team/../admin', false],
  ['https://hooks.test/team/%2e%2e/admin', false],
  ['https://hooks.test/team/..%2Fadmin', false],
  ['https://hooks.test/team/..;/admin', false],
  ['http://hooks.test/team', false],
  ['https://hooks.test:8443/team', false],
  ['https://open.test.other.test/', false],
  ['https://open.test@other.test/', false],
])('the allow-list: %s is %s', (url, expected) => {
  const allowed = ['https://hooks.test/team', 'https://open.test'].map(
    (entry) => new URL(entry),
  );
  expect(isAllowed(new URL(url), allowed)).toBe(expected);
});

it('cuts any report into bodies under 20 kB that join up again', () => {
  const stretch = fc.tuple(
    fc.constantFrom('a', '\n', '"', '\u0001', '語', '🙂', 'a line\n'),
    fc.nat(9000),
  );
  fc.assert(
    fc.property(fc.array(stretch, { maxLength: 6 }), (stretches) => {
      const display_text = stretches
        .map(([text, times]) => text.repeat(times))
        .join('');
      const bodies = webhookBodies({
        session_id: '語'.repeat(200),
        report: { display_text },
      });
      for (const body of bodies)
        expect(Buffer.byteLength(body)).toBeLessThan(20_000);
      const texts = bodies.map((body) => JSON.parse(body).data.display_text);
      expect(texts.every((text) => text.isWellFormed())).toBe(true);
      expect(texts.join('')).toBe(display_text);
    }),
    { seed: 1, numRuns: 40 },
  );
});
