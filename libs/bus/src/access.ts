import {
  credsAuthenticator,
  nkeyAuthenticator,
  type ConnectionOptions,
} from '@nats-io/transport-node';
import { readFileSync } from 'node:fs';

/** What lets a client in, beside a password. Each is read again on every reconnection. */
export interface NatsFiles {
  /** A `.creds` file, or an NKey's seed. */
  creds_file?: string;
  ca_file?: string;
  cert_file?: string;
  key_file?: string;
}

/** `urls` is one URL, or several with commas between. The first may hold a password or a token. */
export function connectionOptions(
  urls: string,
  { creds_file, ca_file, cert_file, key_file }: NatsFiles,
): ConnectionOptions {
  const servers = urls.split(',').map((url) => new URL(url.trim()));
  const [user, pass] = [servers[0]?.username, servers[0]?.password].map(
    (part) => part && decodeURIComponent(part),
  );
  const needs_tls = servers[0]?.protocol === 'tls:' || ca_file || cert_file;
  return {
    servers: servers.map(({ host }) => host),
    ...(pass ? { user, pass } : user && { token: user }),
    ...(creds_file && {
      authenticator: (nonce) => authenticatorIn(creds_file)(nonce),
    }),
    ...(needs_tls && {
      tls: { caFile: ca_file, certFile: cert_file, keyFile: key_file },
    }),
  };
}

function authenticatorIn(file: string) {
  const text = readFileSync(file, 'utf8').trim().replaceAll('\r', '');
  return text.includes('JWT')
    ? credsAuthenticator(Buffer.from(`${text}\n`))
    : nkeyAuthenticator(Buffer.from(/^SU\w+/m.exec(text)?.[0] ?? text));
}
