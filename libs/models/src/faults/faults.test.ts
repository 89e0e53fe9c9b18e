import { afterEach, describe, expect, it } from '@jest/globals';
import { Models } from '../models';
import {
  aRequest,
  ask,
  envFor,
  KEY,
  PROMPT,
  startProvider,
  stopProviders,
} from '../test-bench';

afterEach(stopProviders);

const OPENAI = 'openai:gpt-5';
const ANTHROPIC = 'anthropic:claude-haiku-4-5';
const GOOGLE = 'google:gemini-3.5-flash';
const COMPATIBLE = 'compatible:m';
const OLLAMA = 'ollama:m';

async function failing(name, answer, env = {}) {
  const server = await startProvider([answer]);
  const outcome = await ask(
    new Models({ ...envFor(server.url), ...env }),
    name,
  );
  expect(server.requests).toHaveLength(1);
  return outcome;
}

const geminiQuota = (quotaId) => ({
  message:
    'You exceeded your current quota, please check your plan and billing details.',
  status: 'RESOURCE_EXHAUSTED',
  details: [{ violations: [{ quotaId }] }, { retryDelay: '7.5s' }],
});

describe('an error', () => {
  // prettier-ignore
  it.each([
    [OPENAI, 401, { code: 'invalid_api_key' }, 'bad_key', true],
    [OPENAI, 404, { code: 'model_not_found' }, 'model_gone', true],
    [OPENAI, 429, { code: 'rate_limit_exceeded' }, 'rate_limited', true],
    [OPENAI, 429, { type: 'insufficient_quota' }, 'quota_spent', true],
    [OPENAI, 429, { code: 'credit_balance_exhausted' }, 'quota_spent', true],
    [OPENAI, 429, { code: 'project_spend_limit_exceeded' }, 'quota_spent', true],
    [OPENAI, 429, { code: 'organization_usage_limit_exceeded' }, 'quota_spent', true],
    [OPENAI, 400, { code: 'context_length_exceeded' }, 'too_long', true],
    [OPENAI, 400, { message: 'Unsupported parameter' }, 'bad_request', true],
    [OPENAI, 500, { type: 'server_error' }, 'server_error', false],
    [ANTHROPIC, 400, { message: 'prompt is too long: 210000 tokens' }, 'too_long', true],
    [ANTHROPIC, 400, { message: 'You have reached your specified API usage limits.' }, 'quota_spent', true],
    [ANTHROPIC, 402, { type: 'billing_error' }, 'quota_spent', true],
    [ANTHROPIC, 429, { details: { error_code: 'enforced_spend_limit_reached' } }, 'quota_spent', true],
    [ANTHROPIC, 429, { type: 'rate_limit_error' }, 'rate_limited', true],
    [ANTHROPIC, 529, { type: 'overloaded_error' }, 'server_error', true],
    [GOOGLE, 400, { message: 'API key not valid.' }, 'bad_key', true],
    [GOOGLE, 400, { message: 'The input token count (1200000) exceeds the maximum' }, 'too_long', true],
    [GOOGLE, 429, geminiQuota('GenerateRequestsPerMinutePerProject'), 'rate_limited', true],
    [GOOGLE, 429, geminiQuota('GenerateRequestsPerDayPerProject'), 'quota_spent', true],
    [COMPATIBLE, 400, { type: 'exceed_context_size_error' }, 'too_long', true],
    [COMPATIBLE, 403, { message: 'Your input was flagged' }, 'refused', true],
    [COMPATIBLE, 429, { message: 'Rate limit reached on tokens per day (TPD): Limit 100000' }, 'quota_spent', true],
    [COMPATIBLE, 429, { message: 'Rate limit reached on tokens per minute (TPM): Limit 6000' }, 'rate_limited', true],
    [COMPATIBLE, 400, { code: 'tool_use_failed', failed_generation: '<function=' }, 'malformed_reply', false],
    [COMPATIBLE, 408, {}, 'timeout', false],
    [COMPATIBLE, 502, {}, 'server_error', false],
    [COMPATIBLE, 503, {}, 'server_error', true],
    [COMPATIBLE, 503, undefined, 'server_error', true],
    [COMPATIBLE, 200, { code: 429 }, 'rate_limited', false],
    [COMPATIBLE, 200, { code: 402 }, 'quota_spent', false],
    [COMPATIBLE, 200, undefined, 'server_error', false],
    [OLLAMA, 404, "model 'm' not found", 'model_gone', true],
    [OLLAMA, 400, 'the input length exceeds the context length', 'too_long', true],
    [OLLAMA, 200, 'the runner has stopped', 'server_error', false],
  ])('from %s, %i %j, is %s (unserved: %s)', async (name, status, error, cause, unserved) => {
    expect(await failing(name, { status, body: { error } })).toMatchObject({ kind: 'fault', cause, unserved, usage: null });
  });

  it('inside a choice is no answer', async () => {
    const choices = [
      {
        message: { content: 'half' },
        error: { code: 502, message: 'Upstream died' },
      },
    ];
    expect(await failing(COMPATIBLE, { body: { choices } })).toMatchObject({
      cause: 'server_error',
      message: expect.stringContaining('Upstream died'),
    });
  });

  it.each([
    [{ 'retry-after': '120' }, {}, 120_000],
    [{ 'retry-after': '1', 'retry-after-ms': '250' }, {}, 250],
    [{ 'retry-after': 'Wed, 21 Oct 2015 07:28:00 GMT' }, {}, 0],
    [{ 'retry-after': 'soon' }, {}, undefined],
    [{}, geminiQuota('PerMinute'), 7500],
  ])('with %j says how long to wait', async (headers, error, wait_ms) => {
    const fault = await failing(GOOGLE, {
      status: 429,
      headers,
      body: { error },
    });
    expect(fault.retry_after_ms).toBe(wait_ms);
  });
});

describe('a message', () => {
  it.each([
    [
      401,
      `Incorrect API key provided: ${KEY.slice(0, 10)}***`,
      'OPENAI_API_KEY',
    ],
    [400, `Bad header Bearer ${KEY}`, 'Bad header Bearer [secret]'],
    [400, `Cannot parse "${PROMPT}"`, 'HTTP 400'],
    [200, `Cannot parse "${PROMPT.slice(5, 40)}..."`, 'provider failed'],
  ])('holds no key and no prompt: %i %s', async (status, message, shown) => {
    const fault = await failing(OPENAI, {
      status,
      body: { error: { message } },
    });
    expect(fault.message).toContain(shown);
    expect(fault.message).not.toMatch(/sk-test|billing job/);
  });

  it('does not quote a reply that cannot be read', async () => {
    for (const body of [`<html>${PROMPT}`, { choices: PROMPT }]) {
      const { message } = await failing(OPENAI, { body });
      expect(message).toMatch(/Check the connection's URL/);
      expect(message).not.toContain('billing job');
    }
  });
});

describe.each([COMPATIBLE, OLLAMA])('the connection to %s', (name) => {
  it('may have been served when it drops', async () => {
    expect(await failing(name, { trouble: 'drop' })).toMatchObject({
      cause: 'connection_lost',
      unserved: false,
    });
  });

  it('was not served when it is refused', async () => {
    const { url } = await startProvider([]);
    await stopProviders();
    expect(await ask(new Models(envFor(url)), name)).toMatchObject({
      cause: 'connection_lost',
      unserved: true,
    });
  });

  it('times out', async () => {
    const env = { INQUEST_REQUEST_TIMEOUT_SECONDS: '1' };
    expect(await failing(name, { trouble: 'hang' }, env)).toMatchObject({
      cause: 'timeout',
      unserved: false,
      message: expect.stringContaining('INQUEST_REQUEST_TIMEOUT_SECONDS'),
    });
  });

  it('is free to cancel only before the request leaves', async () => {
    const { url, requests } = await startProvider([{ trouble: 'hang' }]);
    const models = new Models(envFor(url));
    const binding = await models.resolve({ name, thinking_mode: 'low' });
    expect(
      await models.send(binding, aRequest(), AbortSignal.abort()),
    ).toMatchObject({ unserved: true });
    expect(requests).toEqual([]);

    const cancel = new AbortController();
    const outcome = models.send(binding, aRequest(), cancel.signal);
    while (requests.length === 0)
      await new Promise((resolve) => setTimeout(resolve, 5));
    cancel.abort();
    expect(await outcome).toMatchObject({
      cause: 'connection_lost',
      unserved: false,
    });
  });

  it('does not follow a redirect', async () => {
    const elsewhere = await startProvider([{}]);
    const answer = { status: 307, headers: { location: elsewhere.url } };
    expect(await failing(name, answer)).toMatchObject({
      cause: 'bad_request',
      unserved: true,
    });
    expect(elsewhere.requests).toEqual([]);
  });
});
