import { attempts } from '@inquest/rules/attempt';
import { budgets } from '@inquest/rules/budget';
import { runs } from '@inquest/rules/run';
import { describe, expect, it } from '@jest/globals';
import { RULES, simulate } from './simulate';

const seeds = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe('simulated runs', () => {
  it('keep every promise, through every kind of ending', async () => {
    const results = [];
    for (const seed of seeds(300)) {
      const { phase, breaches, log } = await simulate(seed);
      results.push({
        seed,
        phase,
        breaches,
        types: new Set(log.map(({ event }) => event.type)),
      });
    }
    expect(results.filter(({ breaches }) => breaches.length > 0)).toEqual([]);
    expect(new Set(results.map(({ phase }) => phase))).toEqual(
      new Set(['answered', 'partial', 'cancelled']),
    );
    for (const type of [
      'LateUsageReported',
      'ReservationQueued',
      'NodeReplanned',
      'AmendmentOrdered',
      'ReplyRejected',
      'RunResumed',
    ]) {
      expect(results.some(({ types }) => types.has(type))).toBe(true);
    }
  }, 120_000);

  it('are the same for the same seed', async () =>
    expect((await simulate(7)).log).toEqual((await simulate(7)).log));
});

describe('the simulator', () => {
  const broken = (decider, tamper) =>
    RULES.map((rule) =>
      rule === decider
        ? {
            ...rule,
            decide: (state, command, now) =>
              rule.decide(...tamper(state, command), now),
          }
        : rule,
    );
  const unlimited = {
    limit: { tokens: Infinity, requests: Infinity },
    keep_free: { tokens: 0, requests: 0 },
  };

  it.each([
    [
      'takes any epoch for the current one',
      broken(attempts, (state, command) => [
        { ...state, epoch: command.claim?.epoch ?? state.epoch },
        command,
      ]),
    ],
    [
      'reserves past the limit',
      broken(budgets, (state, command) => [
        state,
        { ...command, terms: unlimited },
      ]),
    ],
    [
      'forgets that a run is paused',
      broken(runs, (state, command) => [
        command.type === 'RecordRound' ? { ...state, pauses: [] } : state,
        command,
      ]),
    ],
  ])('catches a rule that %s', async (_, rules) => {
    let breaches = [];
    for (let seed = 1; seed <= 300 && breaches.length === 0; seed++)
      ({ breaches } = await simulate(seed, rules));
    expect(breaches).not.toEqual([]);
  });
});
