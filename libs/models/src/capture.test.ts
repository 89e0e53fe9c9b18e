import { afterEach, expect, it } from '@jest/globals';
import { Models } from './models';
import {
  aRequest,
  envFor,
  KEY,
  startProvider,
  stopProviders,
} from './test-bench';

afterEach(stopProviders);

async function captured(name, answer, request = aRequest()) {
  const provider = await startProvider([answer]);
  const models = new Models(envFor(provider.url));
  const binding = await models.resolve({ name, thinking_mode: 'low' });
  let bodies;
  await models.send(
    binding,
    request,
    new AbortController().signal,
    (given) => (bodies = given),
  );
  return { bodies, requests: provider.requests };
}

it.each([
  'openai:gpt-5',
  'anthropic:claude-sonnet-4-5',
  'google:gemini-2.5-pro',
  'ollama:llama3',
  'compatible:any',
])('captures what %s is sent, and its reply byte for byte', async (name) => {
  const body = '{ "error" :\n "busy" }';
  const { bodies, requests } = await captured(name, { status: 503, body });
  expect(JSON.parse(bodies.sent)).toEqual(requests[0].body);
  expect(bodies).toMatchObject({ status: 503, received: body });
});

it('masks the key wherever a body holds it', async () => {
  const request = aRequest({ system: `My key is ${KEY}.` });
  const { bodies } = await captured(
    'compatible:any',
    { status: 500, body: `Bearer ${KEY}` },
    request,
  );
  expect(bodies.sent).toContain('My key is [MASKED].');
  expect(bodies.received).toBe('Bearer [MASKED]');
});

it('withholds the refusal of a key, which may echo part of it', async () => {
  const { bodies } = await captured('compatible:any', {
    status: 401,
    body: `Bad key …${KEY.slice(-6)}`,
  });
  expect(bodies).toMatchObject({ status: 401, received: null });
});

it('captures a request that got no reply', async () => {
  const { bodies } = await captured('compatible:any', { trouble: 'drop' });
  expect(bodies).toEqual({
    sent: expect.stringContaining('billing job'),
    status: null,
    received: null,
  });
});
