import { describe, expect, it } from '@jest/globals';
import { overloadRefusal } from './load';
import { placeInLine, waitingLine } from './turns';

/** `a1` is an attempt of run 1 of payer a, and `a1*` one that has a slot. They came in this order. */
const queue = (text, served = {}) =>
  text.split(' ').map((name, at) => ({
    budget_id: name.slice(0, 2),
    payer: name[0],
    has_slot: name.endsWith('*'),
    served_at: served[name[0]] ?? 0,
    turn_at: at,
    queued_at: at,
  }));
const line = (...args) =>
  waitingLine(queue(...args))
    .map(({ budget_id }) => budget_id)
    .join(' ');

describe('the line for slots', () => {
  it("goes by payer, and then by a payer's runs", () => {
    expect(line('a1 a1 a1 a2 b1 b1')).toBe('a1 b1 a2 b1 a1 a1');
  });

  it('serves first the payer that holds the fewest', () => {
    expect(line('a1* a2* a3 b1 b2 b3', { a: 1, b: 2 })).toBe('b1 b2 a3 b3');
  });

  it('serves first, among equals, the payer that has gone longest without', () => {
    expect(line('a1 a2 b1', { a: 2, b: 1 })).toBe('b1 a1 a2');
  });

  it('gives a place only to a run that waits and has no slot', () => {
    const places = ['a1', 'a2', 'b1', 'c1'].map((id) =>
      placeInLine(queue('a1* a1 a2 b1'), id),
    );
    expect(places).toEqual([undefined, 3, 1, undefined]);
  });
});

describe('a gateway with room for 8 commands', () => {
  it.each([
    [{ a: 7 }, 'a', false],
    [{ a: 8 }, 'a', true],
    [{ a: 8 }, 'b', false],
    [{ a: 8, b: 3 }, 'b', false],
    [{ a: 8, b: 4 }, 'b', true],
    [{ a: 6, b: 1 }, 'a', false],
  ])('holding %j refuses %s: %s', (counts, actor, is_refused) => {
    const refusal = overloadRefusal(new Map(Object.entries(counts)), actor, 8);
    expect(refusal !== undefined).toBe(is_refused);
  });
});
