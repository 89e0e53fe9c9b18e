import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { Bus } from '@inquest/bus';
import { reserveTokens } from '@inquest/contracts';
import { createLog } from '@inquest/telemetry';
import { startStack } from '@inquest/testing';

let stack;
let executors;

beforeAll(async () => {
  stack = await startStack({ replicas: 2 });
  executors = await Promise.all(
    ['a', 'b'].map((name) =>
      Bus.open(stack.nats_url, name, undefined, createLog(name, 'silent')),
    ),
  );
});

afterAll(async () => {
  await Promise.all(executors.map((bus) => bus.close()));
  await stack.stop();
});

it('grants three of eight reservations of 3,000 in 10,000, across replicas, and the rest wait', async () => {
  const terms = {
    limit: { tokens: 10_000, requests: 80 },
    keep_free: { tokens: 0, requests: 0 },
  };
  for (const budget_id of ['run-1', 'run-2', 'run-3']) {
    const admissions = await Promise.all(
      Array.from({ length: 8 }, (_, n) =>
        executors[n % 2].call(reserveTokens, {
          budget_id,
          request_id: `r${n}`,
          tokens: 3000,
          terms,
        }),
      ),
    );
    expect(admissions.map(({ status }) => status).sort()).toEqual([
      ...Array(3).fill('held'),
      ...Array(5).fill('queued'),
    ]);
  }
});
