import { expect, it } from '@jest/globals';
import { chaos } from './chaos';

it('loses nothing and pays for nothing twice in a short round of faults', async () => {
  const { faults, phases, breaches } = await chaos({
    runs: 24,
    faults: 5,
    seed: 1,
  });
  expect(breaches).toEqual([]);
  expect(faults.length).toBeGreaterThanOrEqual(5);
  expect(phases).toContain('answered');
}, 400_000);
