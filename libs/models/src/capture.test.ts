import { makeAgentClis } from '@inquest/testing';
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

async function bodiesOf(models, name, request) {
  const binding = await models.resolve({ name, thinking_mode: 'low' });
  let bodies;
  await models.send(
    binding,
    request,
    new AbortController().signal,
    (given) => (bodies = given),
  );
  return bodies;
}

async function captured(name, answer, request = aRequest()) {
  const { url, requests } = await startProvider([answer]);
  return {
    bodies: await bodiesOf(new Models(envFor(url)), name, request),
    requests,
  };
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

it("captures an agent CLI's standard input and output", async () => {
  const clis = makeAgentClis({ claude: { turns: [{ answer: 'ok' }] } });
  const models = new Models({ PATH: clis.path, HOME: clis.path });
  const bodies = await bodiesOf(models, 'claude', aRequest());
  expect(bodies).toMatchObject({
    sent: clis.calls('claude')[0].prompt,
    status: 0,
  });
  expect(JSON.parse(bodies.received).result).toBe('ok');
});
