import { present } from '@inquest/prelude';
import { setImmediate } from 'node:timers/promises';
import { mended, patched, type Mend } from '../json';
import type { Connection, ProviderCall } from '../provider';
import { AMAZON_EVENTS, type Body } from './body';
import { request } from './http';

/** The SDK reads this many events, and then other work has a turn. */
const EVENTS_A_TURN = 200;

type HeaderMap = Record<string, string>;

/** How one protocol departs from what its SDK sends and expects. */
export interface Dialect {
  mend?: Mend;
  /** Gives the headers for the final body. */
  sign?: (url: string, headers: HeaderMap, body: string) => Promise<HeaderMap>;
}

/** One request as the SDK makes it. However often it fetches, the provider is asked once. */
export interface Exchange extends Dialect {
  call: ProviderCall;
  /** The form of reply that the SDK is about to read. */
  reads_stream: boolean;
  body?: Body;
}

/** The reply is a stream where the SDK wants it whole, or the reverse. */
export class OtherForm extends Error {}

/** The SDK hands `fetch` only the signal of a call. No two calls share one, so it finds the exchange. */
const exchanges = new WeakMap<AbortSignal, Exchange>();

export function openExchange(exchange: Exchange): Exchange {
  exchanges.set(exchange.call.signal, exchange);
  return exchange;
}

/** Every setting is given, since the SDK would look for a missing one in `process.env`. */
export const sdkSettings = (connection: Connection) => ({
  baseURL: connection.url,
  apiKey: connection.key ?? '',
  fetch: sdkFetch,
});

const sdkFetch: typeof fetch = async (url, init) => {
  const signal = present(init?.signal ?? undefined, "a request's signal");
  const exchange = present(exchanges.get(signal), "a request's exchange");
  exchange.body ??= await post(url as string, init, exchange);
  const { is_stream, values, frames } = exchange.body;
  if (is_stream !== exchange.reads_stream) throw new OtherForm();
  if (frames) {
    const headers = { 'content-type': AMAZON_EVENTS };
    return new Response(frames, { headers });
  }
  const json = (value: unknown) => JSON.stringify(mended(value, exchange.mend));
  return new Response(
    is_stream ? ReadableStream.from(asEvents(values, json)) : json(values[0]),
  );
};

async function post(
  url: string,
  init: RequestInit | undefined,
  exchange: Exchange,
): Promise<Body> {
  const { call } = exchange;
  const { body: extra } = call.settings;
  const composed = init?.body as string;
  const body = extra
    ? JSON.stringify(patched(JSON.parse(composed), extra))
    : composed;
  const given = {
    ...Object.fromEntries(new Headers(init?.headers)),
    ...call.connection.headers,
  };
  const headers = (await exchange.sign?.(url, given, body)) ?? given;
  return request(url, { ...call, headers, body });
}

async function* asEvents(values: unknown[], json: (value: unknown) => string) {
  for (let at = 0; at < values.length; at += EVENTS_A_TURN) {
    if (at > 0) await setImmediate();
    const batch = values.slice(at, at + EVENTS_A_TURN);
    yield Buffer.from(batch.map((each) => `data: ${json(each)}\n\n`).join(''));
  }
}
