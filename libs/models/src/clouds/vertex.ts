import { claudeGeneration, claudeTraits } from '../api/anthropic';
import { generate } from '../api/generate';
import { askGemini, geminiTraits } from '../api/google';
import { sdkSettings } from '../api/sdk-fetch';
import type { Provider, ProviderCall } from '../provider';
import { variable } from '../settings/variable';
import { cloudCredentials } from './credentials';

const SCOPE = 'https://www.googleapis.com/auth/cloud-platform';

const isClaude = (model: string) => model.startsWith('claude-');

/** Google Vertex AI, for Gemini and Claude. Its URL ends in the project and the location. */
export const vertex: Provider = {
  name: 'vertex',
  http: { url_variable: 'INQUEST_VERTEX_URL' },
  cloud: {
    set_up: 'Set GOOGLE_CLOUD_PROJECT.',
    region_variables: ['GOOGLE_CLOUD_LOCATION'],
    project_variable: 'GOOGLE_CLOUD_PROJECT',
    url: ({ project, region = 'global' }) =>
      project &&
      `https://${hostOf(region)}/v1/projects/${project}/locations/${region}`,
  },
  defaults: { context_tokens: 1_000_000 },

  describe: (choice) =>
    isClaude(choice.model)
      ? { context_tokens: 200_000, ...claudeTraits(choice) }
      : geminiTraits(choice),

  async send(call) {
    const { connection, model } = call;
    const { baseURL, ...common } = sdkSettings(connection);
    const authClient = await signIn(call);
    const settings = { ...common, googleAuthOptions: { authClient } };
    if (isClaude(model)) {
      const sdk = await import('@ai-sdk/google-vertex/anthropic');
      const claude = sdk.createVertexAnthropic({
        ...settings,
        baseURL: `${baseURL}/publishers/anthropic/models`,
      })(model);
      return generate(claude, call, claudeGeneration(call));
    }
    const { createVertex } = await import('@ai-sdk/google-vertex');
    const gemini = createVertex({
      ...settings,
      baseURL: `${baseURL}/publishers/google`,
      // The SDK insists on these, though the URL has them.
      project: 'unused',
      location: 'unused',
    })(model);
    return askGemini(gemini, call);
  },
};

function hostOf(region: string): string {
  if (region === 'global') return 'aiplatform.googleapis.com';
  return region === 'us' || region === 'eu'
    ? `aiplatform.${region}.rep.googleapis.com`
    : `${region}-aiplatform.googleapis.com`;
}

/** A client with a fresh token, from a key file or else the application default credentials. */
function signIn({ connection, signal }: ProviderCall) {
  const keyFile = variable(connection.env, 'GOOGLE_APPLICATION_CREDENTIALS');
  return cloudCredentials(
    {
      identity: ['google', keyFile],
      advice:
        'Set GOOGLE_APPLICATION_CREDENTIALS, or run `gcloud auth application-default login`.',
      async open() {
        const { GoogleAuth } = await import('google-auth-library');
        // Without a project, the library would go looking for one.
        const projectId = connection.project ?? 'unused';
        const auth = new GoogleAuth({ keyFile, projectId, scopes: SCOPE });
        return async () => {
          await auth.getAccessToken();
          return auth.getClient();
        };
      },
    },
    signal,
  );
}
