import { claudeGeneration, claudeTraits } from '../api/anthropic';
import { generate, type Generation } from '../api/generate';
import { sdkSettings, type Dialect } from '../api/sdk-fetch';
import type { Provider, ProviderCall } from '../provider';
import { variable } from '../settings/variable';
import { uncontrolledTraits } from '../thinking';
import { cloudCredentials } from './credentials';

const isClaude = (model: string) => model.includes('anthropic.claude');

/** Amazon Bedrock: Claude in Anthropic's own protocol, and every other model through Converse. */
export const bedrock: Provider = {
  name: 'bedrock',
  http: {
    url_variable: 'AWS_ENDPOINT_URL_BEDROCK_RUNTIME',
    key_variable: 'AWS_BEARER_TOKEN_BEDROCK',
  },
  cloud: {
    set_up: 'Set AWS_REGION.',
    region_variables: ['AWS_REGION', 'AWS_DEFAULT_REGION'],
    url: ({ region }) =>
      region && `https://bedrock-runtime.${region}.amazonaws.com`,
  },
  model_pattern: /^(\w+\.)?(anthropic|amazon|meta)\./,
  defaults: { context_tokens: 128_000 },

  describe: (choice) =>
    isClaude(choice.model)
      ? { context_tokens: 200_000, ...claudeTraits(choice) }
      : uncontrolledTraits(choice),

  async send(call) {
    const { connection, model } = call;
    // Given a key, the SDK does not sign. It would do so before the file's fields are added.
    const settings = {
      ...sdkSettings(connection),
      apiKey: connection.key ?? 'replaced by the signature',
    };
    const sign = connection.key ? undefined : await signer(call);
    if (isClaude(model)) {
      const sdk = await import('@ai-sdk/amazon-bedrock/anthropic');
      const claude = sdk.createBedrockAnthropic(settings)(model);
      return generate(claude, call, { ...claudeGeneration(call), sign });
    }
    const { createAmazonBedrock } = await import('@ai-sdk/amazon-bedrock');
    const converse = createAmazonBedrock(settings)(model);
    return generate(converse, call, { ...KEEP_HISTORY, sign });
  },
};

/** Converse cannot forbid calls. Asked to, the SDK would drop every tool result from the history. */
const KEEP_HISTORY: Generation = { toolChoice: { type: 'auto' } };

async function signer(call: ProviderCall): Promise<Dialect['sign']> {
  const { AwsV4Signer } = await import('aws4fetch');
  const credentials = await awsCredentials(call);
  return async (url, headers, body) => {
    const signed = await new AwsV4Signer({
      ...credentials,
      region: call.connection.region,
      service: 'bedrock',
      url,
      headers,
      body,
    }).sign();
    return Object.fromEntries(signed.headers);
  };
}

async function awsCredentials({ connection, signal }: ProviderCall) {
  const read = (name: string) => variable(connection.env, name);
  const accessKeyId = read('AWS_ACCESS_KEY_ID');
  const secretAccessKey = read('AWS_SECRET_ACCESS_KEY');
  const profile = read('AWS_PROFILE');
  if (accessKeyId && secretAccessKey && !profile) {
    const sessionToken = read('AWS_SESSION_TOKEN');
    return { accessKeyId, secretAccessKey, sessionToken };
  }
  const chain = {
    // With a profile named, the chain passes over this process's keys, which may be another terminal's.
    profile: profile ?? 'default',
    filepath: read('AWS_SHARED_CREDENTIALS_FILE'),
    configFilepath: read('AWS_CONFIG_FILE'),
  };
  return cloudCredentials(
    {
      identity: ['aws', connection.region, ...Object.values(chain)],
      advice:
        'Set AWS_PROFILE or AWS_BEARER_TOKEN_BEDROCK, or run `aws sso login`.',
      async open() {
        const { defaultProvider } =
          await import('@aws-sdk/credential-provider-node');
        const { FetchHttpHandler } = await import('@smithy/fetch-http-handler');
        return defaultProvider({
          ...chain,
          ignoreCache: true,
          // The default handler knows of no proxy.
          clientConfig: {
            requestHandler: new FetchHttpHandler({ customFetch }),
          },
          parentClientConfig: { region: connection.region },
        });
      },
    },
    signal,
  );
}

/** Node 20 adds its own `Content-Length` to one that is given, and a proxy's dispatcher refuses the pair. */
const customFetch: typeof fetch = (input) => {
  const request = new Request(input);
  request.headers.delete('content-length');
  return fetch(request);
};
