import { startStack } from './stack';
import { expect, it } from '@jest/globals';

it('starts replicas of each service, which can be killed and started one by one', async () => {
  const stack = await startStack({ split: true, replicas: 2 });
  try {
    expect(new Set(stack.processes.map(({ pid }) => pid)).size).toBe(12);
    const planner = stack.process('planner', 1);
    await planner.kill();
    await expect(fetch(`${planner.url}/readyz`)).rejects.toThrow();
    await planner.start();
    expect((await fetch(`${planner.url}/readyz`)).status).toBe(200);
    expect(await planner.stop()).toEqual({ code: 0, signal: null });
    expect((await stack.client.runs.list()).items).toEqual([]);
  } finally {
    await stack.stop();
  }
});
