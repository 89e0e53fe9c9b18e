import { generate } from '../api/generate';
import { needsResponses, openaiOptions, openaiTraits } from '../api/openai';
import { sdkSettings } from '../api/sdk-fetch';
import type { Provider, ProviderCall } from '../provider';
import { cloudCredentials } from './credentials';

const SCOPE = 'https://cognitiveservices.azure.com/.default';

/** Azure OpenAI's v1 API. The model's name is that of its deployment. */
export const azure: Provider = {
  name: 'azure',
  http: {
    url_variable: 'AZURE_OPENAI_ENDPOINT',
    key_variable: 'AZURE_OPENAI_API_KEY',
    // The portal shows both the bare endpoint and a deployment's whole address.
    completeUrl: (typed) =>
      typed.replace(/(?<=\w)(\/openai([/?].*)?|\/*)$/, '/openai/v1'),
  },
  cloud: { set_up: "Set AZURE_OPENAI_ENDPOINT to the resource's address." },
  defaults: { context_tokens: 128_000 },
  describe: openaiTraits,

  async send(call) {
    const { createAzure } = await import('@ai-sdk/azure');
    const { connection, model } = call;
    const token = connection.key ? undefined : await entraToken(call);
    const sdk = createAzure({
      ...sdkSettings(connection),
      ...(token && { tokenProvider: () => Promise.resolve(token) }),
    });
    return generate(
      needsResponses(model) ? sdk.responses(model) : sdk.chat(model),
      call,
      { providerOptions: { openai: openaiOptions(call) } },
    );
  },
};

const entraToken = ({ signal }: ProviderCall) =>
  cloudCredentials(
    {
      identity: ['azure'],
      advice: 'Set AZURE_OPENAI_API_KEY, or run `az login`.',
      async open() {
        const { DefaultAzureCredential, getBearerTokenProvider } =
          await import('@azure/identity');
        return getBearerTokenProvider(new DefaultAzureCredential(), SCOPE);
      },
    },
    signal,
  );
