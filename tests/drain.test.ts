import { eventually, startStack } from '@inquest/testing';
import { expect, it } from '@jest/globals';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { text } from 'node:stream/consumers';

it('stops on SIGTERM though a caller keeps its connection busy', async () => {
  const stack = await startStack();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const post = () =>
    request(`${stack.url}/v1/runs`, {
      agent,
      method: 'POST',
      headers: {
        Authorization: `Bearer ${stack.api_key}`,
        Expect: '100-continue',
        'Content-Length': 2,
      },
    });
  const finish = async (posted) => {
    const [response] = await once(posted.end('{}'), 'response');
    await text(response);
    return response.headers.connection;
  };
  try {
    const underWay = post();
    await once(underWay, 'continue');
    const stopped = stack.process('gateway').stop();
    await eventually(() =>
      expect(fetch(`${stack.url}/healthz`)).rejects.toThrow(),
    );

    await finish(underWay);
    expect(await finish(post())).toBe('close');
    expect(await stopped).toMatchObject({ code: 0 });
  } finally {
    await stack.stop();
  }
});
