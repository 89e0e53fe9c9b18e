import { MIB } from '@inquest/contracts';
import { Agent } from 'undici';
import { Fault } from '../faults/fault';
import { parseJson } from '../json';
import type { Wire } from '../provider';
import { responseFault } from './response-fault';

const LOOK_UP_TIMEOUT_MS = 1500;
const MAX_REPLY_BYTES = 32 * MIB;

/** Failures that come before the first byte of the request is written. */
const NEVER_SENT =
  /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|CONNECT_TIMEOUT|CERT|UNABLE_TO_VERIFY|WRONG_VERSION_NUMBER/;

let dispatcher: Agent | undefined;

export interface JsonRequest {
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
  signal: AbortSignal;
  wire?: Wire;
}

/** One call, with no retry and no redirect. Anything but a JSON success is a `Fault`. */
export async function requestJson(
  url: string,
  { headers, body, signal, wire = {} }: JsonRequest,
): Promise<unknown> {
  // Bundled CommonJS has only its default export.
  const { Agent, request } = (await import('undici')).default;
  // Node would give up after 300 s of silence; the caller's signal is the only deadline.
  dispatcher ??= new Agent({
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: MAX_REPLY_BYTES,
  });
  if (signal.aborted) {
    throw new Fault({ cause: 'connection_lost', unserved: true });
  }
  const lost = (error: NodeJS.ErrnoException): never => {
    throw new Fault({
      cause: 'connection_lost',
      detail: `${error.code ?? error.name} at ${new URL(url).origin}`,
      unserved: NEVER_SENT.test(String(error.code)),
    });
  };
  wire.sent = body;
  const response = await request(url, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body,
    signal,
    dispatcher,
  }).catch(lost);
  wire.status = response.statusCode;
  const text = await response.body.text().catch(lost);
  wire.received = text;
  const json = parseJson(text);
  const { statusCode: status } = response;
  const fault = responseFault({
    status,
    headers: response.headers,
    text,
    json,
  });
  if (fault) throw fault;
  return json;
}

/** A question about models, which costs nothing and must not hold up a command. */
export const lookUpJson = (
  url: string,
  headers: Record<string, string>,
  body?: object,
): Promise<unknown> =>
  requestJson(url, {
    headers,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(LOOK_UP_TIMEOUT_MS),
  });

export const bearer = (key: string | undefined): Record<string, string> =>
  key ? { authorization: `Bearer ${key}` } : {};
