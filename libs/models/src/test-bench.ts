import type { ModelRequest, ThinkingMode } from '@inquest/contracts';
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { parseJson } from './json';
import type { Models } from './models';

interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
  trouble?: 'hang' | 'drop';
}

interface Received {
  path: string;
  headers: IncomingHttpHeaders;
  body: unknown;
}

const servers: Server[] = [];

/** A loopback provider: `routes` answer look-ups, and `answers` the model requests in turn. */
export async function startProvider(
  answers: Answer[],
  routes: Record<string, unknown> = {},
) {
  const requests: Received[] = [];
  const look_ups: Received[] = [];
  const server = createServer((request, response) => {
    void text(request).then((sent) => {
      const path = request.url?.split('?')[0] ?? '';
      const received = {
        path,
        headers: request.headers,
        body: parseJson(sent),
      };
      const is_look_up = request.method === 'GET' || path === '/api/show';
      (is_look_up ? look_ups : requests).push(received);
      const answer: Answer | undefined = is_look_up
        ? { status: path in routes ? 200 : 404, body: routes[path] }
        : (answers[requests.length - 1] ?? answers.at(-1));
      const { status = 200, headers, body, trouble } = answer ?? {};
      if (trouble === 'drop') request.socket.destroy();
      if (trouble) return;
      response.writeHead(status, headers);
      response.end(typeof body === 'string' ? body : JSON.stringify(body));
    });
  });
  servers.push(server);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, requests, look_ups };
}

export async function stopProviders(): Promise<void> {
  for (const server of servers.splice(0)) {
    server.close().closeAllConnections();
    await once(server, 'close');
  }
}

export const KEY = 'sk-test-0123456789abcdef';
export const PROMPT = 'Why does the billing job charge twice on Mondays?';

/** Points every HTTP connection at one server, so that no test can reach a real one. */
export const envFor = (url: string) => ({
  OPENAI_API_KEY: KEY,
  ANTHROPIC_API_KEY: KEY,
  GEMINI_API_KEY: KEY,
  INQUEST_COMPATIBLE_KEY: KEY,
  INQUEST_OPENAI_URL: url,
  INQUEST_ANTHROPIC_URL: url,
  INQUEST_GOOGLE_URL: url,
  INQUEST_COMPATIBLE_URL: url,
  OLLAMA_HOST: url,
});

export const aRequest = (changes?: Partial<ModelRequest>): ModelRequest => ({
  system: 'You are the solver.',
  messages: [{ role: 'user', text: PROMPT }],
  tools: 'none',
  tool_definitions: [
    {
      name: 'deep_read_file',
      description: 'Reads.',
      parameters: {
        type: 'object',
        properties: { path: { type: 'string' } },
        required: ['path'],
      },
    },
  ],
  max_output_tokens: 1000,
  reply_schema: {
    name: 'candidate',
    question: PROMPT,
    requirement_ids: ['R1'],
  },
  artifacts: [],
  ...changes,
});

export async function ask(
  models: Models,
  name: string,
  changes?: Partial<ModelRequest>,
  thinking_mode: ThinkingMode = 'low',
) {
  const binding = await models.resolve({ name, thinking_mode });
  return models.send(binding, aRequest(changes), new AbortController().signal);
}
