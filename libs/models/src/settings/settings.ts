import { HEADER_VARIABLE } from '@inquest/contracts';
import { MAX_REQUEST_SECONDS } from '../deadline';
import type { Connection, Env, Provider } from '../provider';
import { PROVIDERS } from '../providers';
import {
  fileFault,
  invalidConnections,
  PLACE,
  readConnections,
  type ConnectionEntry,
  type ModelSettings,
  type SourceFile,
} from './connections-file';
import { variable } from './variable';

export const DEFAULT_TIMEOUT_SECONDS = 300;
const URL_RULE =
  'must be an http or https address with no password or query, such as http://localhost:8000/v1';

export interface Settings {
  connections: Map<string, Connection>;
  default_model: string | undefined;
  timeout_seconds: number;
}

/** What the connections file says of one model, with its connection's settings beneath. */
export function settingsOf(
  { settings, models }: Connection,
  model: string,
): ModelSettings {
  const own = models.get(model);
  const body = settings.body && own?.body && { ...settings.body, ...own.body };
  return { ...settings, ...own, ...(body && { body }) };
}

export function parseSettings(env: Env, file?: SourceFile): Settings {
  const connections = new Map(
    PROVIDERS.map((provider) => [provider.name, builtIn(provider, env)]),
  );
  if (file) {
    for (const [name, entry] of readConnections(file)) {
      const base = builtInFor(entry, connections.get(name));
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
  const { name, http, cloud } = provider;
  const place = placeIn(env, provider);
  const typed =
    variable(env, http?.url_variable) ??
    http?.default_url ??
    cloud?.url?.(place);
  const url = typed ? baseUrl(provider, typed) : '';
  // A cloud's variables may be meant for another program, so they stop nothing.
  if (http && !cloud && url === undefined) {
    const { url_variable } = http;
    throw invalidConnections(`${url_variable} ${URL_RULE}.`, url_variable);
  }
  return {
    name,
    provider,
    url: url ?? '',
    ...place,
    ...keyIn(env, http?.key_variable),
    ...headersIn(env),
    env,
    settings: {},
    models: new Map(),
  };
}

/** A file may give a cloud's name to a server of another kind, which then replaces it. */
function builtInFor(
  { protocol, url }: ConnectionEntry,
  named: Connection | undefined,
) {
  if (!named?.provider.cloud) return named;
  return (protocol ?? (url ? 'compatible' : named.name)) === named.name
    ? named
    : undefined;
}

function placeIn(env: Env, { cloud }: Provider) {
  const first = (...names: (string | undefined)[]) =>
    names
      .map((name) => variable(env, name))
      .find((value) => value && PLACE.test(value));
  return {
    region: first(...(cloud?.region_variables ?? [])),
    project: first(cloud?.project_variable),
  };
}

function headersIn(env: Env, written: Record<string, string> = {}) {
  const header_secrets: string[] = [];
  let missing_variable: string | undefined;
  const fill = (_: string, name: string) => {
    const { key } = keyIn(env, name);
    if (key) header_secrets.push(key);
    else missing_variable = name;
    return key ?? '';
  };
  const headers = Object.fromEntries(
    Object.entries(written).map(([name, value]) => [
      name,
      value.replace(HEADER_VARIABLE, fill),
    ]),
  );
  return { headers, header_secrets, missing_variable };
}

function fromFile(
  file: SourceFile,
  name: string,
  entry: ConnectionEntry,
  env: Env,
  base: Connection | undefined,
): Connection {
  const {
    protocol,
    url: typed,
    key_variable,
    region,
    project,
    headers,
    models,
    ...settings
  } = entry;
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
  const { http, cloud } = provider;
  const misplaced = Object.entries({
    ...(!http && { url: typed, key_variable, headers, body: settings.body }),
    ...(!cloud?.region_variables && { region }),
    ...(!cloud?.project_variable && { project }),
    ...(cloud && !http?.key_variable && { key_variable }),
  }).find(([, value]) => value);
  if (misplaced) throw fault(`${misplaced[0]} does not apply to ${wanted}`);
  const all_settings = [settings, ...Object.values(models ?? {})];
  if (!http && all_settings.some((set) => set.native_tools)) {
    throw fault(`native_tools does not apply to ${wanted}`);
  }
  const place = {
    ...placeIn(env, provider),
    ...(region && { region }),
    ...(project && { project }),
  };
  const inherited =
    base && !region && !project ? base.url : defaultUrl(provider, place);
  const url = typed ? baseUrl(provider, typed) : inherited;
  if (url === undefined) throw fault(`url ${URL_RULE}`);
  return {
    name,
    provider,
    url,
    ...place,
    ...headersIn(env, headers),
    // A new connection never borrows a built-in one's key, which would send it elsewhere.
    ...keyIn(env, key_variable ?? base?.key_variable),
    env,
    settings,
    models: new Map(Object.entries(models ?? {})),
  };
}

function defaultUrl(
  { http, cloud }: Provider,
  place: Pick<Connection, 'region' | 'project'>,
): string | undefined {
  if (cloud?.url) return cloud.url(place) ?? '';
  return http ? http.default_url : '';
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
  if (seconds > 0 && seconds <= MAX_REQUEST_SECONDS) return seconds;
  throw invalidConnections(
    `${name} must be a number above 0 and at most ${MAX_REQUEST_SECONDS}.`,
    name,
  );
}
