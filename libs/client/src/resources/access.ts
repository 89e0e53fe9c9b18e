import type {
  CallerView,
  CreatedKey,
  CreateKeyInput,
  KeyView,
  Page,
  SignInCode,
  SignInCodeBody,
  SignInToken,
} from '@inquest/contracts';
import { route, type Connection, type PostOptions } from '../connection';

export const keys = (connection: Connection) => ({
  create: (body: CreateKeyInput, options?: PostOptions) =>
    connection.post<CreatedKey>('/keys', body, options),

  list: () => connection.get<Page<KeyView>>('/keys'),

  revoke: (id: string) =>
    connection.post<KeyView>(route`/keys/${id}/revoke`, {}),
});

export const access = (connection: Connection) => ({
  me: () => connection.get<CallerView>('/me'),

  createCode: (body: SignInCodeBody = {}) =>
    connection.post<SignInCode>('/sign-in/code', body),

  /** For a client whose `api_key` is the code. */
  exchangeCode: () => connection.post<SignInToken>('/sign-in/token', {}),

  signOut: () => connection.post<object>('/sign-in/end', {}),
});
