import { profileVariables } from '@inquest/contracts';
import { startProxy } from '@inquest/testing';
import { afterEach, describe, expect, it } from '@jest/globals';
import { chat, native } from '../api/test-replies';
import { Models } from '../models';
import {
  ask,
  KEY,
  startProvider,
  stopProviders,
  withFile,
} from '../test-bench';
import { parseSettings } from './settings';

afterEach(stopProviders);

const OK = { body: chat({ content: 'ok' }) };

describe("a connection's own headers and fields", () => {
  const file = (url, protocol = 'compatible') => `connections:
  lab:
    protocol: ${protocol}
    url: ${url}
    headers:
      X-Team: payments
      Authorization: Token \${LAB_TOKEN}
    body: { seed: 7, user: "7", max_tokens: null, options: { top_k: 5, mirostat: false } }
    models:
      3.10:
        body: { seed: 8 }
`;

  it('go with every request, and keep their types', async () => {
    const { url, requests, look_ups } = await startProvider([OK]);
    await ask(withFile(file(url), { LAB_TOKEN: KEY }), 'lab:3.10');
    const headers = { 'x-team': 'payments', authorization: `Token ${KEY}` };
    expect(look_ups).toMatchObject([{ headers }]);
    expect(requests).toMatchObject([
      { headers, body: { seed: 8, user: '7', options: { mirostat: false } } },
    ]);
    expect(requests[0].body).not.toHaveProperty('max_tokens');
  });

  it('are merged into what inquest sends', async () => {
    const { url, requests } = await startProvider([{ body: native({}) }]);
    await ask(withFile(file(url, 'ollama'), { LAB_TOKEN: KEY }), 'lab:m');
    expect(requests[0].body.options).toMatchObject({
      top_k: 5,
      num_ctx: 32_768,
    });
  });

  it('take secrets from variables, which a profile carries and a message hides', async () => {
    const { url } = await startProvider([
      { status: 400, body: { error: `Not ${KEY}` } },
    ]);
    expect(profileVariables(file(url))).toContain('LAB_TOKEN');
    await expect(ask(withFile(file(url)), 'lab:m')).rejects.toThrow(
      'Set LAB_TOKEN',
    );
    expect(
      (await ask(withFile(file(url), { LAB_TOKEN: KEY }), 'lab:m')).message,
    ).toContain('Not [secret]');
  });

  it.each([
    ['claude: { headers: { a: b } }', 'headers does not apply'],
    ['ollama: { region: eu }', 'region does not apply'],
    ['bedrock: { region: evil.example/ }', 'must be an id'],
    ['ollama: { headers: { a: "b\\nc" } }', 'one line'],
    ['ollama: { body: 3 }', 'must hold fields'],
    ['ollama: { thinking: maybe }', 'true, false or reserve'],
  ])('refuse %s', (entry, hint) =>
    expect(() => withFile(`connections:\n  ${entry}`)).toThrow(hint),
  );
});

describe("a cloud's address", () => {
  const urlOf = (name, env, text) =>
    parseSettings(
      env,
      text && { path: 'c.yaml', text: `connections: { ${text} }` },
    ).connections.get(name).url;
  const AZURE = 'https://shop.openai.azure.com';

  it.each([
    ['azure', { AZURE_OPENAI_ENDPOINT: `${AZURE}/` }, '', `${AZURE}/openai/v1`],
    [
      'azure',
      {
        AZURE_OPENAI_ENDPOINT: `${AZURE}/openai/deployments/d/chat/completions?api-version=1`,
      },
      '',
      `${AZURE}/openai/v1`,
    ],
    ['azure', { AZURE_OPENAI_ENDPOINT: 'meant for another program' }, '', ''],
    ['azure', {}, `azure: { url: "${AZURE}/other" }`, `${AZURE}/other`],
    [
      'bedrock',
      { AWS_DEFAULT_REGION: 'eu-west-1' },
      '',
      'https://bedrock-runtime.eu-west-1.amazonaws.com',
    ],
    [
      'bedrock',
      { AWS_REGION: 'eu-west-1' },
      'bedrock: { region: us-east-2 }',
      'https://bedrock-runtime.us-east-2.amazonaws.com',
    ],
    [
      'vertex',
      { GOOGLE_CLOUD_PROJECT: 'p' },
      '',
      'https://aiplatform.googleapis.com/v1/projects/p/locations/global',
    ],
    [
      'eu',
      {},
      'eu: { protocol: vertex, project: p, region: europe-west4 }',
      'https://europe-west4-aiplatform.googleapis.com/v1/projects/p/locations/europe-west4',
    ],
  ])('for %s with %j and %j', (name, env, text, url) =>
    expect(urlOf(name, env, text)).toBe(url),
  );

  it("gives way to another server under its name, which gets none of the cloud's keys", async () => {
    const { url, requests } = await startProvider([OK]);
    await ask(
      withFile(`connections: { azure: { url: "${url}" } }`, {
        AZURE_OPENAI_API_KEY: KEY,
      }),
      'azure:m',
    );
    expect(requests).toMatchObject([{ path: '/v1/chat/completions' }]);
    expect(JSON.stringify(requests)).not.toContain(KEY);
  });
});

describe('behind a proxy with a private authority', () => {
  async function through(changes) {
    const provider = await startProvider([OK]);
    const proxy = await startProxy({ 'models.test': provider.url });
    const env = {
      INQUEST_COMPATIBLE_URL: 'https://models.test/v1',
      HTTPS_PROXY: proxy.url,
      NODE_EXTRA_CA_CERTS: proxy.ca_file,
      ...changes(proxy, provider),
    };
    const outcome = await ask(new Models(env), 'compatible:m');
    proxy.stop();
    return { outcome, tunnels: proxy.tunnels };
  }

  it.each([
    ['HTTPS_PROXY', () => ({})],
    [
      'https_proxy with no scheme',
      ({ url }) => ({ HTTPS_PROXY: '', https_proxy: url.slice(7) }),
    ],
    [
      'SSL_CERT_FILE',
      ({ ca_file }) => ({ NODE_EXTRA_CA_CERTS: '', SSL_CERT_FILE: ca_file }),
    ],
  ])('a request goes through by %s', async (_, changes) => {
    const { outcome, tunnels } = await through(changes);
    expect(outcome).toMatchObject({ text: 'ok' });
    expect(tunnels).toContain('models.test:443');
  });

  it('loopback is reached directly', async () => {
    expect(
      await through((proxy, { url }) => ({
        INQUEST_COMPATIBLE_URL: url,
        HTTP_PROXY: proxy.url,
      })),
    ).toMatchObject({ outcome: { text: 'ok' }, tunnels: [] });
  });

  it.each([
    ['NODE_EXTRA_CA_CERTS', () => ({ NODE_EXTRA_CA_CERTS: '' })],
    [
      'The proxy answered 407',
      ({ url }) => ({ HTTPS_PROXY: url.replace('staff', 'guest') }),
    ],
    [
      'The proxy answered 403',
      () => ({ INQUEST_COMPATIBLE_URL: 'https://other.test/v1' }),
    ],
  ])('a failure says: %s', async (hint, changes) => {
    const { outcome } = await through(changes);
    expect(outcome).toMatchObject({
      cause: 'bad_settings',
      unserved: true,
      message: expect.stringContaining(hint),
    });
    expect(outcome.message).not.toMatch(/p(@|%40)ss/);
  });
});
