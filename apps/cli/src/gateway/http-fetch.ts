import type { Fetch } from '@inquest/client';
import type { IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream';
import { text } from 'node:stream/consumers';

/** Longer than the gateway's longest wait, the first search of a large workspace. */
const SILENCE_MS = 330_000;

/** Node's own `fetch` takes longer to load and shut down than a short command takes to run. */
export const httpFetch: Fetch = async (url, { body, ...options }) => {
  const { request } = url.startsWith('https:')
    ? await import('node:https')
    : await import('node:http');

  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const outgoing = request(url, { ...options, timeout: SILENCE_MS }, resolve);
    outgoing
      .on('timeout', () => outgoing.destroy(new Error('no answer in time')))
      .on('error', reject);
    if (typeof body !== 'object') return void outgoing.end(body);
    pipeline(body, outgoing, (error) => error && reject(error));
    // A refusal may come before all is sent, and then the rest is not wanted.
    outgoing.on('response', (incoming) =>
      incoming.on('end', () => outgoing.destroy()),
    );
  });
  return {
    status: response.statusCode ?? 0,
    text: () => text(response),
    get body() {
      return ReadableStream.from(response);
    },
  };
};
