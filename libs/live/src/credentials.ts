import { HEADER_VARIABLE } from '@inquest/contracts';
import { readFile } from 'node:fs/promises';
import { sourceFault } from './fault';
import type { CommonSettings } from './settings';

export type Variables = Record<string, string | undefined>;

/** Read for each request, since Kubernetes replaces a token's file while the executor runs. */
export async function credentialsOf(
  settings: CommonSettings,
  variables: Variables,
): Promise<{ headers: Record<string, string>; secrets: string[] }> {
  const { token_variable, token_file, username, password_variable } = settings;
  const secrets: string[] = [];
  const secret = (value: string | undefined, place: string) => {
    if (!value?.trim())
      throw sourceFault(
        `${place} is not set, or cannot be read, in the executor.`,
      );
    secrets.push(value.trim());
    return value.trim();
  };
  const variable = (name: string) => secret(variables[name], name);

  const headers = Object.fromEntries(
    Object.entries(settings.headers).map(([name, value]) => [
      name,
      value.replace(HEADER_VARIABLE, (_, named: string) => variable(named)),
    ]),
  );
  if (token_file) {
    const token = await readFile(token_file, 'utf8').catch(() => undefined);
    headers.authorization = `Bearer ${secret(token, 'Its token_file')}`;
  } else if (token_variable) {
    headers.authorization = `Bearer ${variable(token_variable)}`;
  } else if (password_variable && !username) {
    throw sourceFault('Its password_variable needs a username.');
  } else if (username) {
    const password = password_variable ? variable(password_variable) : '';
    const login = Buffer.from(`${username}:${password}`).toString('base64');
    headers.authorization = `Basic ${secret(login, 'Its login')}`;
  }
  return { headers, secrets };
}
