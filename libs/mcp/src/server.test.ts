import { InquestClient } from '@inquest/client';
import { afterEach, expect, it, jest } from '@jest/globals';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { createMcpServer } from './server';

afterEach(() => void jest.useRealTimers());

it.each([
  ['start_run', { problem: 'Why?' }],
  ['thinkdeep', { step: 'Why?', findings: 'None.' }],
  ['get_result', { id: 'run-1', wait_seconds: 600 }],
  ['cancel_run', { id: 'run-1' }],
  ['search', { query: 'why' }],
])(
  "%s answers within the SDK's 60 s though the gateway never does",
  async (name, input) => {
    const silent = new InquestClient({
      url: 'http://gateway.invalid',
      api_key: 'key',
      fetch: () => new Promise(() => {}),
    });
    const [near, far] = InMemoryTransport.createLinkedPair();
    const client = new Client({ name: 'test', version: '1' });
    await createMcpServer({ connect: async () => silent }).connect(far);
    await client.connect(near);

    jest.useFakeTimers();
    const reply = client.callTool({ name, arguments: input });
    await jest.advanceTimersByTimeAsync(60_000);
    const [{ text }] = (await reply).content as [{ text: string }];
    expect(JSON.parse(text)).toMatchObject({
      status: 'pending',
      idempotency_key: expect.any(String),
    });
  },
);
