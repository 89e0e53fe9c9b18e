import { scenario } from '@inquest/rules/decider';
import { describe, expect, it } from '@jest/globals';
import fc from 'fast-check';
import { budgets } from './decider';
import { totalsOf } from './state';

const reserve = (
  request_id,
  tokens,
  { limit = 10_000, keep_free = 0, requests = 100 } = {},
) => ({
  type: 'ReserveTokens',
  request_id,
  tokens,
  terms: {
    limit: { tokens: limit, requests },
    keep_free: { tokens: keep_free, requests: 0 },
  },
});
const settle = (request_id, tokens, estimated = false) => ({
  type: 'SettleTokens',
  request_id,
  tokens,
  estimated,
});
const release = (request_id) => ({ type: 'ReleaseTokens', request_id });
const given = (...commands) => scenario(budgets, 'run-1', ...commands);
const totals = (budget) => totalsOf(budget.state.reservations.values());

describe('the ledger', () => {
  it('queues a reservation that fits once an open hold settles', () => {
    const budget = given(reserve('a', 6000));
    expect(budget.when(reserve('b', 6000)).types).toEqual([
      'ReservationQueued',
    ]);
    expect(budget.when(settle('a', 1000)).types).toEqual([
      'TokensSettled',
      'TokensReserved',
    ]);
  });

  it('refuses at once what could never fit, and says what would', () => {
    const { events } = given(reserve('a', 6000), settle('a', 6000)).when(
      reserve('b', 3500, { keep_free: 1000 }),
    );
    expect(events).toMatchObject([
      { shortfall: { limit: 'max_tokens', available_tokens: 3000 } },
    ]);
  });

  it('refuses a queued reservation when the settlement leaves too little', () => {
    const budget = given(reserve('a', 6000), reserve('b', 6000));
    expect(budget.when(settle('a', 7000)).types).toEqual([
      'TokensSettled',
      'ReservationRefused',
    ]);
  });

  it('serves those that wait in turn, even when a later one is smaller', () => {
    expect(
      given(reserve('a', 6000), reserve('b', 6000)).when(reserve('c', 10))
        .types,
    ).toEqual(['ReservationQueued']);
  });

  it('counts held and settled requests, but not released ones', () => {
    const one = { requests: 1 };
    const budget = given(reserve('a', 1, one));
    expect(budget.when(reserve('b', 1, one)).events).toMatchObject([
      { shortfall: { limit: 'max_requests' } },
    ]);
    expect(budget.when(release('a'), reserve('b', 1, one)).types).toContain(
      'TokensReserved',
    );
  });

  it('leaves a tombstone when the release comes first', () => {
    expect(given(release('a')).when(reserve('a', 10)).events).toEqual([]);
  });

  it('replaces an estimate with confirmed usage once, in either order', () => {
    const estimate = settle('a', 5000, true);
    for (const order of [
      [estimate, settle('a', 70)],
      [settle('a', 70), estimate],
    ]) {
      expect(
        totals(given(reserve('a', 5000), ...order, settle('a', 99))),
      ).toMatchObject({ spent: 70, estimated: 0 });
    }
  });

  it('never admits past the limit, and leaves nobody waiting on nothing', () => {
    const id = fc.constantFrom('a', 'b', 'c', 'd', 'e');
    const tokens = fc.integer({ min: 0, max: 7000 });
    const command = fc.oneof(
      fc.tuple(id, tokens).map(([name, amount]) => reserve(name, amount)),
      fc.tuple(id, tokens).map(([name, amount]) => settle(name, amount)),
      id.map(release),
    );
    const holds = fc.property(
      fc.array(command, { maxLength: 30 }),
      (commands) => {
        const budget = given();
        for (const next of commands) {
          const granted = budget.when(next).types.includes('TokensReserved');
          const { spent, held } = totals(budget);
          if (granted) expect(spent + held).toBeLessThanOrEqual(10_000);
          const statuses = [...budget.state.reservations.values()].map(
            ({ status }) => status,
          );
          if (statuses.includes('queued')) expect(held).toBeGreaterThan(0);
        }
      },
    );
    fc.assert(holds, { seed: 1, numRuns: 300 });
  });
});

describe('a daily allowance of 1,000', () => {
  const ask = (spent, held, tokens = 500) => ({
    ...reserve('a', tokens),
    quota: { payer: 'key:a', daily_tokens: 1000, spent, held, read_at: 0 },
  });

  it.each([
    [
      'admits the last request, though it passes it',
      ask(900, 99),
      ['TokensReserved'],
    ],
    ['has a request wait for holds', ask(900, 100), []],
    ['refuses once it is spent', ask(1000, 0), ['ReservationRefused']],
    ['admits what costs nothing', ask(1000, 0, 0), ['TokensReserved']],
  ])('%s', (_, command, types) => {
    expect(given().when(command).types).toEqual(types);
  });
});
