import { expect, it } from '@jest/globals';
import { eventually, readFile } from '@inquest/testing';
import { gate, scriptedStack } from './support/scripted-stack';

const given = scriptedStack(() => ({
  split: true,
  replicas: 2,
  env: { INQUEST_LEASE_SECONDS: '2' },
}));

it('refuses the result of an executor that froze past its lease, and lets it send nothing more', async () => {
  const [a, b] = [0, 1].map((replica) =>
    given.stack.process('executor', replica),
  );
  await b.stop();
  const reply = gate();
  const { id, prompts } = await given.start({
    on_unknown: 'retry',
    async intercept() {
      if (prompts.length !== 2) return undefined;
      await reply.opened;
      return { calls: [readFile('shop/retry.py', 100, 120)] };
    },
  });
  await eventually(() => expect(prompts).toHaveLength(2));

  a.signal('SIGSTOP');
  reply.open();
  await b.start();
  const run = await given.client.runs.wait(id);
  expect(run.phase).toBe('answered');
  expect(run.budget.tokens.estimated).toBeGreaterThan(0);
  expect(prompts).toHaveLength(5);

  a.signal('SIGCONT');
  // Its reply counts for nothing but its usage, which replaces the estimate.
  await eventually(async () =>
    expect((await given.client.runs.get(id)).budget.tokens.estimated).toBe(0),
  );
  await a.stop();
  const solver = (await given.client.runs.attempts(id)).items.find(
    ({ role }) => role === 'solver',
  );
  expect(solver.tool_calls).toHaveLength(1);
  expect(solver.tool_calls[0].input.start_line).not.toBe(100);
  expect(prompts).toHaveLength(5);
});
