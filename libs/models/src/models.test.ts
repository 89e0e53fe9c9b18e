import {
  ModelBinding,
  ModelCatalog,
  profileVariables,
} from '@inquest/contracts';
import { makeFolder } from '@inquest/testing';
import { afterEach, describe, expect, it } from '@jest/globals';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Models } from './models';
import { PROVIDERS } from './providers';
import { parseSettings } from './settings/settings';
import {
  aRequest,
  ask,
  envFor,
  KEY,
  startProvider,
  stopProviders,
  withFile,
} from './test-bench';

afterEach(stopProviders);

const OK = {
  body: { choices: [{ message: { content: 'ok' }, finish_reason: 'stop' }] },
};
const LISTS = {
  '/v1/models': {
    data: [
      { id: 'claude-haiku-4-5-20251001' },
      { id: 'tree', max_model_len: 8192 },
    ],
  },
  '/api/tags': { models: [{ name: 'llama3:8b' }, { name: 'qwen3:latest' }] },
};

const resolve = (models, name, profile_id?) =>
  models.resolve({ name, thinking_mode: 'medium', profile_id });
const refusal = (promise) => promise.catch((error) => error.refusal);

describe('resolving', () => {
  it('spends on no key that is merely set', async () => {
    const { url, look_ups } = await startProvider([]);
    expect(
      await refusal(resolve(new Models(envFor(url)), undefined)),
    ).toMatchObject({ code: 'model_required' });
    expect(look_ups).toEqual([]);
    const binding = await resolve(
      new Models({ INQUEST_MODEL: 'offline' }),
      undefined,
    );
    expect(ModelBinding.parse(binding)).toMatchObject({
      name: 'offline',
      metered: false,
      warnings: [],
    });
  });

  it.each([
    ['llama3:8b', 'Did you mean ollama:llama3:8b?'],
    ['gpt-5', 'Did you mean openai:gpt-5?'],
    ['openai/gpt-5', 'Did you mean openai:gpt-5?'],
    ['antropic:claude-opus-5', 'Did you mean anthropic:claude-opus-5?'],
    ['ofline', 'Did you mean offline?'],
    ['offline:x', 'Did you mean offline?'],
    ['ollama:llama3', 'Did you mean ollama:llama3:8b?'],
    ['compatible:tre', 'Did you mean compatible:tree?'],
    ['anthropic:nothing', 'does not list'],
    ['openai', 'add a model'],
    ['claude', 'Install claude'],
    ['google:../files', "not a model's name"],
    ['compatible:--yolo', "not a model's name"],
    ['zzzzzz', 'inquest models'],
  ])('refuses %s: %s', async (name, hint) => {
    const { url } = await startProvider([], LISTS);
    expect(await refusal(resolve(new Models(envFor(url)), name))).toEqual({
      code: 'unknown_model',
      field: 'model',
      message: expect.stringContaining(hint),
    });
  });

  it.each([
    [' Ollama: qwen3 ', { name: 'ollama:qwen3' }],
    ['anthropic:claude-haiku-4-5', { thinking_tokens: 4096 }],
    ['compatible:tree', { context_tokens: 8192 }],
    [
      'compatible:unlisted',
      {
        warnings: [expect.stringContaining('does not list'), expect.anything()],
      },
    ],
  ])('accepts %s', async (name, expected) => {
    const { url } = await startProvider([], LISTS);
    expect(await resolve(new Models(envFor(url)), name)).toMatchObject(
      expected,
    );
  });
});

describe('the catalog', () => {
  it('says how to set each connection up', async () => {
    const { items, connections } = ModelCatalog.parse(
      await new Models({}).list(),
    );
    expect(items.map(({ id }) => id)).toEqual(['offline']);
    expect(connections).toContainEqual({
      name: 'openai',
      ready: false,
      detail: 'Set OPENAI_API_KEY.',
      suggested_model: null,
    });
  });

  it("asks only the user's own servers", async () => {
    const { url, look_ups } = await startProvider([], LISTS);
    const catalog = await new Models(envFor(url)).list();
    expect(catalog.items.map(({ id }) => id)).toEqual(
      expect.arrayContaining([
        'ollama:llama3:8b',
        'compatible:tree',
        'openai:gpt-5.5',
      ]),
    );
    expect(look_ups.map(({ path }) => path).sort()).toEqual([
      '/api/tags',
      '/v1/models',
    ]);
    expect(JSON.stringify(catalog)).not.toContain(KEY);
  });
});

describe('variables', () => {
  it.each([
    ['OLLAMA_HOST', 'box', 'ollama', 'http://box:11434'],
    ['OLLAMA_HOST', ':9000', 'ollama', 'http://127.0.0.1:9000'],
    ['OLLAMA_HOST', '[::1]', 'ollama', 'http://[::1]:11434'],
    ['OLLAMA_HOST', 'https://box/v1/', 'ollama', 'https://box'],
    [
      'INQUEST_COMPATIBLE_URL',
      '"http://box:1/"\r',
      'compatible',
      'http://box:1/v1',
    ],
    [
      'INQUEST_COMPATIBLE_URL',
      'http://box/api/v1/chat/completions',
      'compatible',
      'http://box/api/v1',
    ],
    ['INQUEST_GOOGLE_URL', 'http://box', 'google', 'http://box/v1beta'],
  ])('%s=%j', (variable, typed, name, url) => {
    expect(parseSettings({ [variable]: typed }).connections.get(name).url).toBe(
      url,
    );
  });

  it.each([
    ['INQUEST_OPENAI_URL', 'box:8000'],
    ['INQUEST_COMPATIBLE_URL', 'http://me:hunter2@box/v1'],
    ['OPENAI_API_KEY', 'hunter2\nhunter2'],
    ['INQUEST_REQUEST_TIMEOUT_SECONDS', '5m'],
    ['INQUEST_REQUEST_TIMEOUT_SECONDS', '0'],
    ['INQUEST_CONNECTIONS', 'no-such-file.yaml'],
  ])('refuses %s=%j by name', (variable, value) => {
    const start = () => new Models({ [variable]: value });
    expect(start).toThrow(variable);
    expect(start).not.toThrow('hunter2');
  });

  it('are all carried by a profile', () => {
    const needed = PROVIDERS.flatMap(({ http }) => [
      http?.url_variable,
      http?.key_variable,
    ]).filter(Boolean);
    expect(profileVariables()).toEqual(
      expect.arrayContaining([...needed, 'PATH', 'HOME']),
    );
    const text = 'key_variable: A # key_variable: B\n{"key_variable":"C"}';
    expect(profileVariables(text).slice(profileVariables().length)).toEqual([
      'A',
      'C',
    ]);
  });
});

describe('the connections file', () => {
  it('adds a connection, whose models may differ', async () => {
    const { url, requests } = await startProvider([OK]);
    const text = `\uFEFFconnections:
  Lab:
    url: ${url}/v1
    key_variable: LAB_KEY
    concurrency:\u00a02.0
    context_tokens: 32k
    thinking: yes
    local:
    models:
      3.10:
        context_tokens: 8,000
        native_tools: False
        prices: { input_per_million: $0.50, output_per_million: 2e0 }
`.replaceAll('\n', '\r\n');
    const models = withFile(text, { LAB_KEY: KEY });
    expect(await resolve(models, 'lab:3.10')).toMatchObject({
      concurrency: 2,
      context_tokens: 8000,
      thinking_tokens: 2000,
      native_tools: false,
      prices: { input_per_million: 0.5, output_per_million: 2 },
    });
    expect(await resolve(models, 'lab:other')).toMatchObject({
      context_tokens: 32_000,
      native_tools: true,
    });
    await ask(models, 'lab:3.10');
    expect(requests).toMatchObject([
      {
        headers: { authorization: `Bearer ${KEY}` },
        body: { reasoning_effort: 'low' },
      },
    ]);
    expect(
      (await refusal(resolve(withFile(text), 'lab:3.10'))).message,
    ).toContain('Set LAB_KEY');
  });

  it('must not be empty, as a failed save leaves it', () => {
    expect(() => withFile('\n')).toThrow('the file is empty');
  });

  it('overrides a built-in connection, and never lends its key to another', async () => {
    const { url, requests } = await startProvider([OK]);
    const connections = {
      ollama: { concurrency: 4 },
      other: { url, models: ['m'] },
    };
    const models = withFile(
      JSON.stringify({ connections }, null, '\t'),
      envFor(url),
    );
    expect(await resolve(models, 'ollama:m')).toMatchObject({
      concurrency: 4,
      local: true,
    });
    expect(await ask(models, 'other:m')).toMatchObject({ text: 'ok' });
    expect(requests[0].headers.authorization).toBeUndefined();
  });

  it.each([
    ['ollama: { context_token: 9000 }', 'did you mean context_tokens?'],
    ['ollama: { api_key: hunter2 }', 'did you mean key_variable?'],
    ['ollama: { key_variable: hunter2 }', 'never the key itself'],
    [
      'ollama: { context_tokens: 128.000 }',
      'connections.ollama.context_tokens must be a whole number',
    ],
    [
      'ollama: { prices: { input_per_million: "0,5", output_per_million: 1 } }',
      'a point for decimals',
    ],
    ['ollama: { protocol: openai }', 'another name'],
    ['claude: { native_tools: true }', 'does not apply'],
    ['claude: { models: { opus: { native_tools: true } } }', 'does not apply'],
    ['lab: { protocol: grpc }', 'must be one of openai'],
    ['lab: { concurrency: 1 }', 'connections.lab.url must be'],
    ['lab: "hunter2', 'line 2 is not valid YAML'],
  ])('refuses %s', (entry, hint) => {
    const start = () => withFile(`connections:\n  ${entry}`);
    expect(start).toThrow(hint);
    expect(start).toThrow('INQUEST_CONNECTIONS');
    expect(start).not.toThrow('hunter2');
  });
});

describe('a profile', () => {
  it("replaces the process's settings until it goes", async () => {
    const [own, other] = [await startProvider([OK]), await startProvider([OK])];
    const folder = makeFolder();
    const path = join(folder, 'p1.json');
    const text = `connections: { lab: { url: "${other.url}", key_variable: LAB_KEY } }`;
    const connections = { path: 'c.yaml', text };
    writeFileSync(
      path,
      JSON.stringify({ env: { LAB_KEY: 'theirs' }, connections }),
    );
    const models = new Models({
      ...envFor(own.url),
      LAB_KEY: KEY,
      INQUEST_PROFILES_DIR: folder,
    });

    const binding = await resolve(models, 'lab:m', 'p1');
    const send = () =>
      models.send(binding, aRequest(), new AbortController().signal);
    expect(await send()).toMatchObject({ text: 'ok' });
    expect(await refusal(resolve(models, 'compatible:m', 'p1'))).toMatchObject({
      code: 'unknown_model',
    });
    expect(await refusal(resolve(models, 'lab:m', './p1'))).toMatchObject({
      code: 'invalid_connections',
    });

    writeFileSync(path, JSON.stringify({ env: {}, connections }));
    expect(await send()).toMatchObject({ cause: 'bad_key', unserved: true });
    writeFileSync(path, JSON.stringify({ env: {} }));
    expect(await send()).toMatchObject({ cause: 'model_gone', unserved: true });
    rmSync(path);
    expect(await send()).toMatchObject({ cause: 'model_gone', unserved: true });
    expect(other.requests).toMatchObject([
      { headers: { authorization: 'Bearer theirs' } },
    ]);
    expect([...own.requests, ...own.look_ups]).toEqual([]);
  });
});
