import { eventually } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { request } from 'node:http';
import { scriptedStack } from './support/scripted-stack';

const given = scriptedStack(() => ({
  env: { INQUEST_MAX_COMMANDS_AT_ONCE: '1', INQUEST_MAX_AGENTS: '1' },
}));

it('refuses commands past its bound with 429, still serves reads, and recovers', async () => {
  const url = `${given.stack.url}/v1/runs`;
  const headers = { Authorization: `Bearer ${given.stack.api_key}` };
  const post = () => fetch(url, { method: 'POST', headers, body: '{}' });
  const stalled = request(url, {
    method: 'POST',
    headers: { ...headers, Expect: '100-continue', 'Content-Length': 2 },
  });
  await new Promise((resolve) =>
    stalled.on('continue', resolve).on('error', () => {}),
  );

  const refused = await eventually(async () => {
    const response = await post();
    expect(response.status).toBe(429);
    return response;
  });
  expect(refused.headers.get('Retry-After')).toBe('1');
  expect((await fetch(url, { headers })).status).toBe(200);
  stalled.destroy();
  await eventually(async () => expect((await post()).status).toBe(422));
});

it('queues the jobs of more runs than it has slots, and answers them all', async () => {
  const started = [];
  while (started.length < 8) started.push(await given.start());
  for (const { id } of started)
    expect((await given.client.runs.wait(id)).phase).toBe('answered');
});
