import { MIB } from '@inquest/contracts';
import { dispatcherFor } from '@inquest/outbound';
import { Fault } from '../faults/fault';
import { networkFault } from '../faults/network';
import type { Connection, Wire } from '../provider';
import { readBody, type Body } from './body';
import { responseFault } from './response-fault';

const LOOK_UP_TIMEOUT_MS = 1500;
const MAX_REPLY_BYTES = 32 * MIB;

export interface HttpRequest {
  connection: Connection;
  headers: Record<string, string>;
  /** Makes it a POST. */
  body?: string;
  signal: AbortSignal;
  wire?: Wire;
  heard?: () => void;
}

/** One call, with no retry and no redirect. Anything but a success is a `Fault`. */
export async function request(
  url: string,
  { connection, headers, body, signal, wire = {}, heard }: HttpRequest,
): Promise<Body> {
  const dispatcher = await dispatcherFor(connection.env);
  if (signal.aborted) {
    throw new Fault({ cause: 'connection_lost', unserved: true });
  }
  const { origin, pathname, search } = new URL(url);
  const chunks: Buffer[] = [];
  let response;
  wire.sent = body;
  try {
    response = await dispatcher.request({
      origin,
      path: pathname + search,
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        'content-type': 'application/json',
        ...headers,
        ...connection.headers,
      },
      body,
      signal,
    });
    wire.status = response.statusCode;
    heard?.();
    let size = 0;
    for await (const chunk of response.body as AsyncIterable<Buffer>) {
      heard?.();
      size += chunk.length;
      if (size > MAX_REPLY_BYTES) throw tooLarge();
      chunks.push(chunk);
    }
  } catch (error) {
    if (chunks.length > 0) wire.received = Buffer.concat(chunks).toString();
    throw error instanceof Fault ? error : networkFault(error, origin);
  }
  const bytes = Buffer.concat(chunks);
  const text = bytes.toString();
  wire.received = text;
  const received = readBody(bytes, text, response.headers['content-type']);
  const fault = responseFault({
    status: response.statusCode,
    headers: response.headers,
    text,
    body: received,
  });
  if (fault) throw fault;
  return received;
}

const tooLarge = () =>
  new Fault({
    cause: 'malformed_reply',
    message: `The reply is larger than ${MAX_REPLY_BYTES / MIB} MiB.`,
  });

/** A question about models, which costs nothing and must not hold up a command. */
export async function lookUpJson(
  connection: Connection,
  path: string,
  headers: Record<string, string>,
  body?: object,
): Promise<unknown> {
  const { values } = await request(connection.url + path, {
    connection,
    headers,
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(LOOK_UP_TIMEOUT_MS),
  });
  return values[0];
}

export const bearer = (key: string | undefined): Record<string, string> =>
  key ? { authorization: `Bearer ${key}` } : {};
