import { Refused } from '@inquest/contracts';
import { readFileSync } from 'node:fs';
import { createSecureContext, rootCertificates } from 'node:tls';
import type { Dispatcher } from 'undici';

type Env = Record<string, string | undefined>;

const LOOPBACK = 'localhost,127.0.0.1,0.0.0.0,[::1]';

/** Bundled CommonJS has only its default export. */
const loadUndici = async () =>
  (await import('undici')).default as unknown as typeof import('undici');

const dispatchers = new Map<string, Dispatcher>();

/**
 * Sends requests through the environment's proxy, and trusts its certificate authorities and `ca_file`'s.
 * It has no deadline of its own.
 */
export async function dispatcherFor(
  env: Env,
  ca_file?: string,
): Promise<Dispatcher> {
  const { EnvHttpProxyAgent } = await loadUndici();
  const proxies = proxiesIn(env);
  const files = [...authorityFiles(env), ...(ca_file ? [ca_file] : [])];
  const key = JSON.stringify([proxies, files]);
  const known = dispatchers.get(key);
  if (known) return known;
  const tls = files.length > 0 ? { secureContext: trusting(files) } : {};
  const made = new EnvHttpProxyAgent({
    ...proxies,
    // Proxies commonly refuse a tunnel to any port but 443.
    proxyTunnel: false,
    connect: tls,
    proxyTls: tls,
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  dispatchers.set(key, made);
  return made;
}

/** Makes every `fetch` of this process use them. False when there is nothing that Node would miss. */
export async function routeFetch(env: Env): Promise<boolean> {
  const { httpProxy, httpsProxy } = proxiesIn(env);
  if (!httpProxy && !httpsProxy && !env.SSL_CERT_FILE) return false;
  const { setGlobalDispatcher } = await loadUndici();
  setGlobalDispatcher(await dispatcherFor(env));
  return true;
}

/** None is left undefined, since undici would look for it in `process.env`. */
function proxiesIn(env: Env) {
  const read = (name: string) =>
    (env[name.toLowerCase()] || env[name] || '').trim();
  const exempt = read('NO_PROXY');
  return {
    httpProxy: proxyUrl('HTTP_PROXY', read('HTTP_PROXY')),
    httpsProxy: proxyUrl('HTTPS_PROXY', read('HTTPS_PROXY')),
    noProxy: exempt === '*' ? exempt : `${exempt},${LOOPBACK}`,
  };
}

/** As curl reads it: the scheme is optional. */
function proxyUrl(name: string, typed: string): string {
  const url = !typed || typed.includes('://') ? typed : `http://${typed}`;
  if (!url || URL.canParse(url)) return url;
  throw new Refused({
    code: 'invalid_input',
    message: `${name} must be an address such as http://proxy.example.com:3128.`,
    field: name,
  });
}

const authorityFiles = (env: Env): string[] =>
  [env.NODE_EXTRA_CA_CERTS, env.SSL_CERT_FILE].flatMap((path) => path || []);

/** Like Node, it passes over a file that is missing: the failure of a handshake then names the variable. */
function trusting(files: string[]) {
  const extra = files.flatMap((path) => {
    try {
      return readFileSync(path, 'utf8');
    } catch {
      return [];
    }
  });
  return createSecureContext({ ca: [...rootCertificates, ...extra] });
}
