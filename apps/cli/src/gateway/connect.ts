import { InquestClient } from '@inquest/client';
import { wrongUsage } from '../exit';
import { notify } from '../terminal/screen';
import { httpFetch } from './http-fetch';
import { register } from './workspace';

const { env } = process;

export const remoteUrl = env.INQUEST_URL?.trim() || undefined;

/** The gateway at `INQUEST_URL`, or else the local stack, started if need be. */
export async function connect(): Promise<InquestClient> {
  const { url, api_key } = remoteUrl ? remote(remoteUrl) : await local();
  const is_routed =
    remoteUrl &&
    (await import('@inquest/outbound').then(({ routeFetch }) =>
      routeFetch(env),
    ));
  return new InquestClient({
    url,
    api_key,
    fetch: is_routed ? undefined : httpFetch,
  });
}

/** Hands this terminal's model settings to the local stack. A remote one has its own. */
export async function profileId(): Promise<string | undefined> {
  if (remoteUrl) return undefined;
  const { saveProfile } = await import('./local');
  return saveProfile({ env });
}

export async function workspaceId(
  client: InquestClient,
  workspace?: string,
  git_url?: string,
) {
  const { id } = await register(client, { workspace, git_url }, !!remoteUrl);
  return id;
}

async function local() {
  const { ensureStack } = await import('./local');
  return ensureStack({ env, notify });
}

function remote(url: string) {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw wrongUsage(
      `INQUEST_URL is "${url}", which is not an address such as https://inquest.example.com.`,
    );
  }
  const api_key = env.INQUEST_API_KEY?.trim();
  if (!api_key) {
    throw wrongUsage(
      'INQUEST_URL is set, but INQUEST_API_KEY is not. Set the key, or unset INQUEST_URL to use the local stack.',
    );
  }
  return { url: new URL(url).href, api_key };
}
