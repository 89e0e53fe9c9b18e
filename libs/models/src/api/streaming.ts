import { Fault } from '../faults/fault';
import type { ProviderCall } from '../provider';

const REJECTS_STREAM = /\bstream(ing|_options)?\b/i;

/** The addresses and models that have refused to stream since this process began. */
const refusers = new Set<string>();

/** Asks for a stream, unless it is known not to work. A refusal costs nothing, so it is asked again whole. */
export async function preferringStream<Reply>(
  { connection, model, settings }: ProviderCall,
  ask: (stream: boolean) => Promise<Reply>,
): Promise<Reply> {
  const key = `${connection.url} ${model}`;
  if (settings.stream === false || refusers.has(key)) return ask(false);
  try {
    return await ask(true);
  } catch (error) {
    if (!refusesStream(error)) throw error;
    const reply = await ask(false);
    refusers.add(key);
    return reply;
  }
}

function refusesStream(error: unknown): boolean {
  if (!(error instanceof Fault)) return false;
  const { cause, unserved = false, detail = '' } = error.facts;
  return cause === 'bad_request' && unserved && REJECTS_STREAM.test(detail);
}
