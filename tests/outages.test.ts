import {
  eventually,
  makeWorkspace,
  readFile,
  startCli,
} from '@inquest/testing';
import { describe, expect, it } from '@jest/globals';
import { join } from 'node:path';
import { gate, scriptedStack, SHOP } from './support/scripted-stack';

const given = scriptedStack((url) => {
  const names = ['limited', 'together', 'down', 'shown'];
  const connections = Object.fromEntries(names.map((name) => [name, { url }]));
  const folder = makeWorkspace({
    'connections.json': JSON.stringify({ connections }),
  });
  return {
    env: {
      INQUEST_CONNECTIONS: join(folder, 'connections.json'),
      INQUEST_MAX_AGENTS: '1',
      INQUEST_MODEL_WAIT_SECONDS: '60',
    },
  };
});

const limited = (seconds) => ({
  status: 429,
  headers: { 'Retry-After': `${seconds}` },
});
const agentsOf = async ({ id }) => (await given.client.runs.agents(id)).items;
const waits = (run) =>
  eventually(async () =>
    expect(await agentsOf(run)).toMatchObject([{ state: 'waiting' }]),
  );

describe('a model that is failing', () => {
  it('delays a run at no cost, and the progress says why', async () => {
    const faults = [limited(1), { status: 529 }, { status: 503, body: {} }];
    const held = gate();
    const { id } = await given.start({
      model: 'limited:leaf',
      intercept: () => held.opened.then(() => faults.shift()),
    });
    const { child, done } = startCli(['plan', '--resume', '--run', id], {
      env: {
        INQUEST_URL: given.stack.url,
        INQUEST_API_KEY: given.stack.api_key,
      },
    });
    child.stderr.once('data', held.open);
    expect((await done).stderr.match(/waiting to try again.*/g)).toEqual([
      expect.stringContaining('rate limit'),
    ]);
    expect(await given.client.runs.get(id)).toMatchObject({
      phase: 'answered',
      budget: { requests: 4, tokens: { estimated: 0 } },
    });
  });

  it('holds back every run on it, and leaves the only slot to another connection', async () => {
    const first = await given.start({
      model: 'together:leaf',
      intercept: () => limited(50),
    });
    await waits(first);
    const second = await given.start({ model: 'together:leaf' });
    await waits(second);
    expect((await given.finish()).run.phase).toBe('answered');
    expect([first.prompts.length, second.prompts.length]).toEqual([1, 0]);
    for (const { id } of [first, second]) {
      expect((await given.client.runs.get(id)).queue_place).toBeUndefined();
      await given.client.runs.cancel(id);
      expect((await given.client.runs.wait(id)).phase).toBe('cancelled');
    }
  });

  it('pauses a run once the wait is too long, with the cause', async () => {
    const { run } = await given.finish({
      model: 'down:leaf',
      intercept: () => limited(600),
    });
    expect(run).toMatchObject({
      phase: 'paused',
      pause: {
        reason: 'model_unavailable',
        message: expect.stringMatching(/HTTP 429.*600 seconds/),
      },
      budget: { requests: 0 },
    });
  });
});

it('shows what an agent is doing while its request is out', async () => {
  const held = gate();
  const run = await given.start({
    model: 'shown:leaf',
    intercept: ({ role, turn }) =>
      role !== 'solver'
        ? undefined
        : turn === 0
          ? { calls: [readFile('shop/retry.py', 120, 180)] }
          : held.opened,
  });
  await eventually(async () =>
    expect(await agentsOf(run)).toMatchObject([
      { role: 'solver', text: 'thinking, after reading shop/retry.py:120-180' },
    ]),
  );
  held.open();
  await given.client.runs.wait(run.id);
  expect(await agentsOf(run)).toEqual([]);
});

describe('an odd reply', () => {
  const deep = `${'{"path":'.repeat(8000)}1${'}'.repeat(8000)}`;
  const broken = `{"decision":"${'a" '.repeat(170_000)}`;
  const calling = (input) => ({
    calls: [{ name: 'deep_read_file', arguments: input }],
  });

  it.each([
    ['512 KB of malformed JSON', { text: broken }],
    ['5 MB of text', { text: broken.repeat(10) }],
    ['arguments nested 8,000 deep', calling(deep)],
    [
      'the same, written as text',
      { text: `{"tool":"deep_read_file","arguments":${deep}}` },
    ],
    ['oversized malformed arguments', calling(broken)],
    [
      'long text beside a call',
      { text: broken, ...calling({ path: Object.keys(SHOP)[0] }) },
    ],
    [
      '2,000 calls',
      { calls: Array(2000).fill(readFile('shop/retry.py', 1, 2)) },
    ],
  ])('of %s is paid once and put right', async (_, move) => {
    const { run, prompts } = await given.finish({
      intercept: ({ role, turn }) =>
        role === 'solver' && turn === 0
          ? { ...move, output_tokens: 100 }
          : undefined,
    });
    expect(run.phase).toBe('answered');
    expect(
      prompts.filter(({ role, turn }) => role === 'solver' && turn === 0),
    ).toHaveLength(1);
  });
});
