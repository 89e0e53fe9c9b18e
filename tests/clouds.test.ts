import {
  eventually,
  makeWorkspace,
  runCli,
  serveModel,
  startProxy,
  startStack,
} from '@inquest/testing';
import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import { join } from 'node:path';
import { AWS, serveClouds, TOKENS } from './support/clouds';

let clouds, model, stack, proxy;

beforeAll(async () => {
  clouds = await serveClouds();
  model = await serveModel();
  const { url } = clouds;
  proxy = await startProxy({
    'models.test': model.url,
    'hooks.test': url,
    'sts.test': url,
  });
  const connections = {
    keyed: { protocol: 'azure', url, key_variable: 'TEAM_KEY' },
    bedrock: { body: { top_k: 5 }, headers: { 'X-Team': 'payments' } },
    bearer: { protocol: 'bedrock', url, key_variable: 'TEAM_KEY' },
    wrong: { protocol: 'azure', url, key_variable: 'OLD_KEY' },
    lab: { url: 'https://models.test/v1' },
  };
  const folder = makeWorkspace({
    'connections.json': JSON.stringify({ connections }),
    credentials: `[staff]
aws_access_key_id = AKIDSTAFF
aws_secret_access_key = only-for-assuming-the-role
[team]
source_profile = staff
role_arn = arn:aws:iam::000000000000:role/models
`,
  });
  stack = await startStack({
    env: {
      INQUEST_CONNECTIONS: join(folder, 'connections.json'),
      TEAM_KEY: TOKENS.key,
      OLD_KEY: 'an-old-key',
      HTTPS_PROXY: proxy.url,
      NO_PROXY: '127.0.0.1',
      SSL_CERT_FILE: proxy.ca_file,
      INQUEST_WEBHOOK_ALLOW: 'https://hooks.test/',
      INQUEST_WEBHOOK_SECRET: `whsec_${btoa('x'.repeat(32))}`,
      // Each chain of credentials is kept from its cloud's real metadata address.
      AZURE_OPENAI_ENDPOINT: url,
      AZURE_TOKEN_CREDENTIALS: 'ManagedIdentityCredential',
      IDENTITY_ENDPOINT: `${url}/identity`,
      IDENTITY_HEADER: 'header',
      AZURE_POD_IDENTITY_AUTHORITY_HOST: url,
      AWS_REGION: AWS.region,
      AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url,
      AWS_ENDPOINT_URL_STS: 'https://sts.test/sts',
      AWS_PROFILE: 'team',
      AWS_SHARED_CREDENTIALS_FILE: join(folder, 'credentials'),
      AWS_EC2_METADATA_DISABLED: 'true',
      INQUEST_VERTEX_URL: `${url}/v1/projects/p/locations/global`,
      GCE_METADATA_HOST: new URL(url).host,
      METADATA_SERVER_DETECTION: 'assume-present',
      INQUEST_PROFILES_DIR: makeWorkspace({
        'no-login.json': JSON.stringify({
          env: {
            AWS_REGION: AWS.region,
            AWS_ENDPOINT_URL_BEDROCK_RUNTIME: url,
          },
        }),
      }),
    },
  });
});

afterAll(async () => {
  await Promise.all([stack, model, clouds, proxy].map((each) => each?.stop()));
});

const doctor = (name, env) =>
  runCli(['doctor', '--model', name], {
    env: { INQUEST_URL: stack.url, INQUEST_API_KEY: stack.api_key, ...env },
  });

describe('a cloud', () => {
  it.each([
    ['azure:gpt-5', '/openai/v1/chat/completions'],
    ['keyed:gpt-5.5', '/openai/v1/responses'],
    [
      'bedrock:eu.anthropic.claude-haiku-4-5-20251001-v1:0',
      '/model/eu.anthropic.claude-haiku-4-5-20251001-v1%3A0/invoke-with-response-stream',
    ],
    [
      'bedrock:amazon.nova-pro-v1:0',
      '/model/amazon.nova-pro-v1%3A0/converse-stream',
    ],
    [
      'bearer:amazon.nova-pro-v1:0',
      '/model/amazon.nova-pro-v1%3A0/converse-stream',
    ],
    [
      'vertex:gemini-3.5-flash',
      '/v1/projects/p/locations/global/publishers/google/models/gemini-3.5-flash:streamGenerateContent',
    ],
    [
      'vertex:claude-haiku-4-5@20251001',
      '/v1/projects/p/locations/global/publishers/anthropic/models/claude-haiku-4-5@20251001:streamRawPredict',
    ],
  ])('takes the credentials, and calls a tool, as %s', async (model, path) => {
    expect(await stack.client.models.check({ model })).toEqual({
      ok: true,
      detail: expect.stringContaining('It used 130 tokens'),
    });
    expect(clouds.served.at(-1).path).toBe(path);
  });

  it("signs a connection's own fields with the rest", async () => {
    expect(
      await stack.client.models.check({
        model: 'bedrock:amazon.nova-pro-v1:0',
      }),
    ).toMatchObject({ ok: true });
    expect(clouds.served.at(-1)).toMatchObject({
      body: { top_k: 5 },
      headers: { 'x-team': 'payments' },
    });
  });

  it("says how to sign in, and lends no terminal another's login", async () => {
    expect(
      await stack.client.models.check({
        model: 'bedrock:amazon.nova-pro-v1:0',
        profile_id: 'no-login',
      }),
    ).toEqual({
      ok: false,
      detail: expect.stringMatching(/aws sso login.*Could not load/),
    });
  });
});

describe('doctor', () => {
  it.each([
    ['keyed:gpt-5', 0, 'called the tool'],
    ['wrong:gpt-5', 1, 'Check OLD_KEY'],
    ['lab:leaf', 1, 'native_tools: false'],
    ['openai:gpt-5', 1, 'Set OPENAI_API_KEY'],
  ])('on %s exits with %i: %s', async (name, code, said) => {
    const result = await doctor(name);
    expect(result.stdout.replace(/\s+/g, ' ')).toContain(said);
    expect(result.code).toBe(code);
  });
});

describe('behind a proxy', () => {
  it('a run reaches its model, and its report its webhook', async () => {
    const { id: workspace_id } = await stack.client.workspaces.register({
      path: makeWorkspace({ 'a.py': 'def retry():\n    return 3\n' }),
    });
    const { id } = await stack.client.runs.start({
      workspace_id,
      problem: 'What does retry return?',
      model: 'lab:leaf',
      deliver_to: [{ type: 'webhook', url: 'https://hooks.test/hook' }],
    });
    expect((await stack.client.runs.wait(id)).phase).toBe('answered');
    await eventually(() => expect(clouds.served.at(-1).path).toBe('/hook'));
  });

  it('the CLI reaches its gateway', async () => {
    const own = await startProxy({ 'inquest.test': stack.url });
    const { code } = await doctor('offline', {
      INQUEST_URL: 'https://inquest.test',
      HTTPS_PROXY: own.url,
      NODE_EXTRA_CA_CERTS: own.ca_file,
    });
    own.stop();
    expect([code, own.tunnels[0]]).toEqual([0, 'inquest.test:443']);
  });
});
