import { afterEach, describe, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { InquestClient } from './client';

let server;
afterEach(() => {
  server.closeAllConnections();
  server.close();
});

/** Answers each request with the next of `replies`. */
async function gateway(...replies) {
  const requests = [];
  server = createServer(async (request, response) => {
    const { url, headers } = request;
    requests.push({ url, headers, body: await text(request) });
    replies[Math.min(requests.length, replies.length) - 1](response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const client = new InquestClient({ url: `${url}/`, api_key: 'key' });
  return { client, requests, url };
}

const json = (status, body) => (response) =>
  response.writeHead(status).end(JSON.stringify(body));
const problem = (status, code) =>
  json(status, { title: 'No', status, code, detail: `Because ${code}.` });
const hangUp = (response) => response.destroy();
const frame = (version, type = 'LeafChosen') =>
  `event: ${type}\nid: ${version}\ndata: ${JSON.stringify({ version, type })}\n\n`;

async function versions(events) {
  const seen = [];
  for await (const { version } of events) seen.push(version);
  return seen;
}

describe('requests', () => {
  it('keeps ids and queries as data', async () => {
    const { client, requests } = await gateway(json(200, {}));
    await client.workspaces.search('a/b?c', { q: 'x&y=é', limit: undefined });
    expect(requests).toMatchObject([
      {
        url: '/v1/workspaces/a%2Fb%3Fc/search?q=x%26y%3D%C3%A9',
        headers: { authorization: 'Bearer key' },
      },
    ]);
  });

  it('repeats a POST under one key, and gives the next POST another', async () => {
    const { client, requests } = await gateway(
      problem(503, 'unavailable'),
      hangUp,
      problem(504, 'timeout'),
      json(202, { id: 'run-1' }),
    );
    const body = { workspace_id: 'w', problem: 'Why?' };
    expect(await client.runs.start(body)).toEqual({ id: 'run-1' });
    await client.runs.start(body);
    await client.runs.start(body, { idempotency_key: 'mine' });

    const keys = requests.map(({ headers }) => headers['idempotency-key']);
    expect(new Set(keys.slice(0, 4)).size).toBe(1);
    expect(keys[4]).not.toBe(keys[0]);
    expect(keys[5]).toBe('mine');
  });

  it('throws a refusal at once, with its body', async () => {
    const { client, requests } = await gateway(problem(422, 'unknown_model'));
    await expect(client.runs.cancel('run-1')).rejects.toMatchObject({
      name: 'InquestError',
      message: 'Because unknown_model.',
      problem: { status: 422, code: 'unknown_model' },
    });
    expect(requests).toHaveLength(1);
  });

  it('gives up on a gateway that never answers, and names it', async () => {
    const { client, requests, url } = await gateway(hangUp);
    await expect(client.runs.cancel('run-1')).rejects.toThrow(url);
    expect(requests).toHaveLength(4);
  });

  it('says so when another server answers', async () => {
    const { client } = await gateway((response) => response.end('<html>'));
    await expect(client.runs.list()).rejects.toThrow(
      'is not from an inquest gateway',
    );
  });

  it('waits through polls that find the run still going', async () => {
    const { client } = await gateway(
      json(200, { phase: 'running' }),
      json(200, { phase: 'paused' }),
    );
    expect(await client.runs.wait('run-1')).toEqual({ phase: 'paused' });
  });
});

describe('following a run', () => {
  it('neither misses nor doubles an event when the stream is cut', async () => {
    const { client, requests } = await gateway(
      (response) => response.end(frame(1) + frame(2) + frame(3).slice(0, -9)),
      json(200, { version: 3, report: null }),
      problem(503, 'unavailable'),
      (response) => response.write(': alive\n\n', () => response.destroy()),
      (response) => response.end(frame(2) + frame(3) + frame(4, 'RunFinished')),
    );
    expect(await versions(client.runs.follow('run-1'))).toEqual([1, 2, 3, 4]);
    expect(requests.at(-1).headers['last-event-id']).toBe('2');
  });

  it('ends when asked for what comes after a finished run', async () => {
    const { client } = await gateway(
      (response) => response.end(),
      json(200, { version: 4, report: {} }),
    );
    expect(await versions(client.runs.follow('r', { after: 4 }))).toEqual([]);
  });

  it('stops at an abort', async () => {
    const { client } = await gateway((response) => response.write(frame(1)));
    const stop = new AbortController();
    const events = client.runs.follow('run-1', { signal: stop.signal });
    await events.next();
    stop.abort();
    await expect(events.next()).rejects.toMatchObject({ name: 'AbortError' });
  });
});
