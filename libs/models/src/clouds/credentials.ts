import { LRUCache } from 'lru-cache';
import { Fault } from '../faults/fault';

/** Credential chains cache and renew their tokens, so each is kept. */
const chains = new LRUCache<string, () => Promise<unknown>>({ max: 100 });

const NETWORK = /ECONN|ETIMEDOUT|ENOTFOUND|EAI_AGAIN|fetch failed/;

interface Source<Credentials> {
  /** Whatever tells this chain from another. */
  identity: (string | undefined)[];
  open(): Promise<() => Promise<Credentials>>;
  /** How to sign in. */
  advice: string;
}

/** Asks a cloud's own chain of credentials. One that fails is made afresh, to find a new login. */
export async function cloudCredentials<Credentials>(
  source: Source<Credentials>,
  signal: AbortSignal,
): Promise<Credentials> {
  const key = JSON.stringify(source.identity);
  try {
    const chain = chains.get(key) ?? (await source.open());
    chains.set(key, chain);
    return (await Promise.race([chain(), abortion(signal)])) as Credentials;
  } catch (error) {
    chains.delete(key);
    const detail = error instanceof Error ? error.message : '';
    throw new Fault({
      cause: NETWORK.test(detail) ? 'connection_lost' : 'bad_settings',
      message: `Signing in failed. ${source.advice}`,
      detail,
      unserved: true,
    });
  }
}

const abortion = (signal: AbortSignal) =>
  new Promise((_, reject) =>
    signal.addEventListener('abort', () => reject(new Error('No answer.'))),
  );
