import type { Connection, Env, Provider } from '../provider';
import { PROVIDERS } from '../providers';
import {
  fileFault,
  invalidConnections,
  readConnections,
  type ConnectionEntry,
  type SourceFile,
} from './connections-file';

const DEFAULT_TIMEOUT_SECONDS = 300;
const MAX_TIMEOUT_SECONDS = 7200;
const URL_RULE =
  'must be an http or https address with no password or query, such as http://localhost:8000/v1';

export interface Settings {
  connections: Map<string, Connection>;
  default_model: string | undefined;
  timeout_seconds: number;
}

/** Env files leave quotes and line ends in values, and an empty variable is an unset one. */
export const variable = (env: Env, name?: string): string | undefined =>
  (name && env[name]?.trim().replace(/^(["'])(.*)\1$/, '$2')) || undefined;

export function parseSettings(env: Env, file?: SourceFile): Settings {
  const connections = new Map(
    PROVIDERS.map((provider) => [provider.name, builtIn(provider, env)]),
  );
  if (file) {
    for (const [name, entry] of readConnections(file)) {
      const base = connections.get(name);
      connections.set(name, fromFile(file, name, entry, env, base));
    }
  }
  return {
    connections,
    default_model: variable(env, 'INQUEST_MODEL'),
    timeout_seconds: timeoutSeconds(env),
  };
}

function builtIn(provider: Provider, env: Env): Connection {
  const { name, http } = provider;
  const typed = variable(env, http?.url_variable) ?? http?.default_url;
  const url = typed ? baseUrl(provider, typed) : '';
  if (http && url === undefined) {
    const { url_variable } = http;
    throw invalidConnections(`${url_variable} ${URL_RULE}.`, url_variable);
  }
  return {
    name,
    provider,
    url: url ?? '',
    ...keyIn(env, http?.key_variable),
    env,
    settings: {},
    models: new Map(),
  };
}

function fromFile(
  file: SourceFile,
  name: string,
  { protocol, url: typed, key_variable, models, ...settings }: ConnectionEntry,
  env: Env,
  base: Connection | undefined,
): Connection {
  const fault = (problem: string) =>
    fileFault(file, `connections.${name}.${problem}`);
  const wanted = protocol ?? base?.provider.name ?? 'compatible';
  const provider = PROVIDERS.find((provider) => provider.name === wanted);
  if (!provider) {
    const names = PROVIDERS.map((provider) => provider.name);
    throw fault(`protocol must be one of ${names.join(', ')}`);
  }
  if (base && base.provider !== provider) {
    throw fault('protocol is built in; give this connection another name');
  }
  if (!provider.http && (typed || key_variable)) {
    throw fault(
      `${typed ? 'url' : 'key_variable'} does not apply to ${wanted}`,
    );
  }
  const all_settings = [settings, ...Object.values(models ?? {})];
  if (!provider.http && all_settings.some((set) => set.native_tools)) {
    throw fault(`native_tools does not apply to ${wanted}`);
  }
  const inherited =
    base?.url ?? (provider.http ? provider.http.default_url : '');
  const url = typed ? baseUrl(provider, typed) : inherited;
  if (url === undefined) throw fault(`url ${URL_RULE}`);
  return {
    name,
    provider,
    url,
    // A new connection never borrows a built-in one's key, which would send it elsewhere.
    ...keyIn(env, key_variable ?? base?.key_variable),
    env,
    settings,
    models: new Map(Object.entries(models ?? {})),
  };
}

function baseUrl({ http }: Provider, typed: string): string | undefined {
  const url = URL.parse(http?.completeUrl?.(typed) ?? typed);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  if (url.username || url.password || url.search || url.hash) return undefined;
  const path = url.pathname.replace(
    /(\/chat\/completions|\/messages)?\/*$/,
    '',
  );
  // A bare host lacks the version that the maker's own address ends in.
  const version = /\/v\d\w*$/.exec(http?.default_url ?? '')?.[0] ?? '';
  return url.origin + (path || version);
}

function keyIn(env: Env, key_variable: string | undefined) {
  const key = variable(env, key_variable);
  if (key_variable && key && /[^ -~]/.test(key)) {
    throw invalidConnections(
      `${key_variable} holds a line break or another character that no key has. Copy the key again.`,
      key_variable,
    );
  }
  return { key, key_variable };
}

function timeoutSeconds(env: Env): number {
  const name = 'INQUEST_REQUEST_TIMEOUT_SECONDS';
  const seconds = Number(variable(env, name) ?? DEFAULT_TIMEOUT_SECONDS);
  if (seconds > 0 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw invalidConnections(
    `${name} must be a number above 0 and at most ${MAX_TIMEOUT_SECONDS}.`,
    name,
  );
}
