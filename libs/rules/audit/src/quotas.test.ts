import { expect, it } from '@jest/globals';
import { auditQuotas } from './quotas';

const DAY_MS = 86_400_000;

/** A run with one request of 600 tokens, under an allowance of 1,000. */
function run(stream_id, at, seen = {}) {
  const request = { request_id: `${stream_id}.1`, tokens: 600 };
  const quota = {
    payer: 'key:a',
    daily_tokens: 1000,
    spent: 0,
    held: 0,
    read_at: at,
    ...seen,
  };
  return [
    { type: 'TokensReserved', ...request, quota, at },
    { type: 'TokensSettled', ...request, at: at + 5 },
  ].map((event, index) => ({
    kind: 'budget',
    stream_id,
    version: index + 1,
    event,
  }));
}
const breached = (...runs) =>
  [...auditQuotas(runs.flat())].map(({ stream_id }) => stream_id);

it('finds a request admitted though the ledger saw no room', () => {
  expect(breached(run('a', 0, { spent: 400, held: 600 }))).toEqual(['a']);
  expect(breached(run('a', 0, { spent: 400, held: 599 }))).toEqual([]);
});

it("finds a ledger that overlooked the payer's other runs of that day", () => {
  const earlier = [run('a', 0), run('b', 10)];
  expect(breached(...earlier, run('c', 20))).toEqual(['c']);
  expect(breached(...earlier, run('c', DAY_MS))).toEqual([]);
  expect(breached(...earlier, run('c', 20, { payer: 'key:b' }))).toEqual([]);
});

it('counts usage that comes after midnight for the day of its estimate', () => {
  const late = ['a', 'b'].map((id, index) => {
    const [reserved, settled] = run(id, index * 10);
    const event = { ...settled.event, at: DAY_MS };
    return [reserved, settled, { ...settled, version: 3, event }];
  });
  expect(breached(...late, run('c', DAY_MS + 20))).toEqual([]);
});

it('counts a request once, though it asked twice', () => {
  const [reserved, settled] = run('a', 0);
  const event = { ...reserved.event, type: 'ReservationQueued' };
  const twice = [{ ...reserved, version: 0, event }, reserved, settled];
  expect(breached(twice, run('b', 20))).toEqual([]);
});
