import { eventually, makeWorkspace } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gate, scriptedStack } from './support/scripted-stack';

const OUTAGE_MS = 30_000;
const FAULTS = {
  limited: { status: 429 },
  told: { status: 429, headers: { 'Retry-After': '5' } },
  overloaded: { status: 529 },
  unavailable: { status: 503, body: {} },
};

const given = scriptedStack((url) => {
  const connections = Object.fromEntries(
    Object.keys(FAULTS).map((name) => [name, { url }]),
  );
  const folder = makeWorkspace({
    'connections.json': JSON.stringify({ connections }),
  });
  return { env: { INQUEST_CONNECTIONS: join(folder, 'connections.json') } };
});

it('answers ten runs of ten after 30 s of each fault, though each may take only 25 s', async () => {
  const outcomes = Object.entries(FAULTS).map(async ([name, fault]) => {
    let ends;
    const intercept = () =>
      Date.now() < (ends ??= Date.now() + OUTAGE_MS) ? fault : undefined;
    const results = await Promise.all(
      Array.from({ length: 10 }, () =>
        given.finish({
          model: `${name}:leaf`,
          limits: { max_seconds: 25 },
          intercept,
        }),
      ),
    );
    const refused = results.flatMap(({ prompts }) => prompts).length - 40;
    process.stderr.write(
      `${name}: ${refused} requests refused, all done ${Date.now() - ends} ms after the outage\n`,
    );
    return results.map(({ run }) => [run.phase, run.budget.requests]);
  });
  expect((await Promise.all(outcomes)).flat()).toEqual(
    Array(40).fill(['answered', 4]),
  );
});

it('does not count a freeze of 40 s as active time', async () => {
  const held = gate();
  const { id, prompts } = await given.start({
    limits: { max_seconds: 25 },
    intercept: ({ role }) => (role === 'solver' ? held.opened : undefined),
  });
  await eventually(() => expect(prompts).toHaveLength(2));
  const host = given.stack.process('executor');
  host.signal('SIGSTOP');
  await sleep(40_000);
  host.signal('SIGCONT');
  // The run's clock is checked while the request is still out.
  await sleep(3000);
  held.open();
  const { phase, budget } = await given.client.runs.wait(id);
  process.stderr.write(`freeze: ${budget.active_seconds} s active\n`);
  expect(phase).toBe('answered');
});
