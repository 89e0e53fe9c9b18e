import { InquestClient, InquestError, type Fetch } from '@inquest/client';
import type { RefusalCode } from '@inquest/contracts';
import { createContext, use } from 'react';
import { store } from '../browser/storage';

export const TOKEN = 'token';
export const PROFILE = 'profile';

/** A browser sends a stream only over HTTP/2, and a gateway speaks HTTP/1.1. */
const fetchWhole: Fetch = async (url, { body, ...request }) =>
  // eslint-disable-next-line no-restricted-globals -- this is the typed client's own transport
  fetch(url, {
    ...request,
    body:
      body instanceof ReadableStream ? await new Response(body).blob() : body,
  });

/** The gateway is wherever the page came from, under any prefix that a proxy adds. */
export const clientWith = (api_key: string) =>
  new InquestClient({
    url: new URL('.', location.href).href,
    api_key,
    fetch: fetchWhole,
  });

export async function signInWithCode(code: string): Promise<void> {
  const { token } = await clientWith(code).access.exchangeCode();
  store(TOKEN, token);
}

/** The key is used once, for a token that expires. It is never stored. */
export async function signInWithKey(api_key: string): Promise<void> {
  const { code } = await clientWith(api_key).access.createCode();
  await signInWithCode(code);
  // Whoever was here before may have left their terminal's model connections.
  store(PROFILE, '');
}

export const isRefusal = (error: unknown, code: RefusalCode): boolean =>
  error instanceof InquestError && error.problem.code === code;

export interface Gateway {
  client: InquestClient;
  actor: string;
  can_write: boolean;
  /** The model connections of the terminal that opened the page. */
  profile_id?: string;
}

export const GatewayContext = createContext<Gateway | undefined>(undefined);

export function useGateway(): Gateway {
  const gateway = use(GatewayContext);
  if (!gateway) throw new Error('This part of the page needs a sign-in.');
  return gateway;
}
