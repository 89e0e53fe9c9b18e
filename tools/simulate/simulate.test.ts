import { describe, expect, it } from '@jest/globals';
import { sightsIn } from './sights';
import { simulate } from './simulate';

describe('simulated runs', () => {
  it('keep every promise, through every kind of ending', async () => {
    const seen = new Set();
    for (let seed = 1; seed <= 150; seed++) {
      const { phases, breaches, log } = await simulate(seed);
      expect({ seed, breaches }).toEqual({ seed, breaches: [] });
      for (const sight of [...phases, ...sightsIn(log)]) seen.add(sight);
    }
    expect([...seen]).toEqual(
      expect.arrayContaining([
        'answered',
        'partial',
        'cancelled',
        'LateUsageReported',
        'ReservationQueued',
        'NodeReplanned',
        'AmendmentOrdered',
        'ReplyRejected',
        'RunResumed',
        'AttemptWaiting',
        'paused as model_unavailable',
        'refused by daily_tokens',
        'claims stale',
        'cited a file',
        'cited a search',
        'cited a snapshot',
        'cited a commit',
      ]),
    );
  }, 120_000);

  it('count no lost turn for an attempt that went on working after its lease ran out', async () =>
    expect((await simulate(35834)).breaches).toEqual([]));

  it('are the same for the same seed', async () =>
    expect((await simulate(7)).log).toEqual((await simulate(7)).log));
});
