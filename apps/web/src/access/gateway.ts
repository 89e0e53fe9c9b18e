import { InquestClient, InquestError } from '@inquest/client';
import type { RefusalCode } from '@inquest/contracts';
import { createContext, use } from 'react';
import { store } from '../browser/storage';

export const TOKEN = 'token';
export const PROFILE = 'profile';

/** The gateway is wherever the page came from, under any prefix that a proxy adds. */
export const clientWith = (api_key: string) =>
  new InquestClient({ url: new URL('.', location.href).href, api_key });

export async function signInWithCode(code: string): Promise<void> {
  const { token } = await clientWith(code).access.exchangeCode();
  store(TOKEN, token);
}

/** The key is used once, for a token that expires. It is never stored. */
export async function signInWithKey(api_key: string): Promise<void> {
  const { code } = await clientWith(api_key).access.createCode();
  await signInWithCode(code);
}

export const isRefusal = (error: unknown, code: RefusalCode): boolean =>
  error instanceof InquestError && error.problem.code === code;

export interface Gateway {
  client: InquestClient;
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
