import { Fault, unserved } from './fault';

/** Failures that come before the first byte of the request is written. */
const NEVER_SENT =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|CONNECT_TIMEOUT|UND_ERR_PRX_TLS/;
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY/;

/** What it means that a request to `origin` threw. */
export function networkFault(error: unknown, origin: string): Fault {
  const { name, message, syscall, cause, ...rest } =
    error as NodeJS.ErrnoException;
  const code = (cause as NodeJS.ErrnoException)?.code ?? rest.code ?? name;
  const detail = `${code} at ${origin}`;
  if (UNTRUSTED.test(code)) {
    return unserved(
      'bad_settings',
      `The certificate is not trusted (${detail}). For a private authority, set NODE_EXTRA_CA_CERTS to its PEM file.`,
    );
  }
  if (code.includes('WRONG_VERSION_NUMBER')) {
    return unserved(
      'bad_settings',
      `${origin} does not speak TLS. Try http in the connection's URL.`,
    );
  }
  const [, status] =
    /^Proxy (?:response|Authentication Required) \((\d+)\)/.exec(message) ?? [];
  if (status === undefined) {
    const unserved = NEVER_SENT.test(code) || syscall === 'connect';
    return new Fault({ cause: 'connection_lost', detail, unserved });
  }
  return unserved(
    Number(status) >= 500 ? 'connection_lost' : 'bad_settings',
    `The proxy answered ${status} for ${origin}. Check the address and password in HTTPS_PROXY, or add the host to NO_PROXY.`,
  );
}
