import type {
  ModelMessage,
  ModelReply,
  ModelRequest,
  ThinkingMode,
} from '@inquest/contracts';
import { makeFolder } from '@inquest/testing';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson } from './json';
import { Models } from './models';

interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: unknown;
  /** In place of a body: written one by one, `gap_ms` apart. */
  pieces?: (string | Uint8Array)[];
  gap_ms?: number;
  /** What happens after the pieces, in place of the end. */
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
  answers: (Answer | ((request: Received) => Answer))[],
  routes: Record<string, unknown> = {},
) {
  const requests: Received[] = [];
  const look_ups: Received[] = [];
  const server = createServer((request, response) => {
    void text(request).then(async (sent) => {
      const path = request.url?.split('?')[0] ?? '';
      const received = {
        path,
        headers: request.headers,
        body: parseJson(sent),
      };
      const is_look_up = request.method === 'GET' || path === '/api/show';
      (is_look_up ? look_ups : requests).push(received);
      const answer = is_look_up
        ? { status: path in routes ? 200 : 404, body: routes[path] }
        : (answers[requests.length - 1] ?? answers.at(-1));
      const given: Answer =
        typeof answer === 'function' ? answer(received) : (answer ?? {});
      const {
        status = 200,
        headers,
        body,
        pieces = [],
        gap_ms,
        trouble,
      } = given;
      response.writeHead(status, headers);
      for (const piece of pieces) {
        await new Promise((written) => response.write(piece, written));
        if (gap_ms) await sleep(gap_ms);
      }
      if (trouble === 'drop') request.socket.destroy();
      if (trouble) return;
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

export function withFile(text: string, env = {}): Models {
  const path = join(makeFolder(), 'connections.yaml');
  writeFileSync(path, text);
  return new Models({ ...env, INQUEST_CONNECTIONS: path });
}

/** Server-sent events, one for each value. */
export const events = (...values: object[]): string[] =>
  values.map((value) => `data: ${JSON.stringify(value)}\n\n`);

/** The next turn's history, after a trip through the journal's JSON. */
export const after = (
  reply: ModelReply,
  before = aRequest().messages,
): ModelMessage[] => [
  ...before,
  JSON.parse(JSON.stringify({ ...reply, role: 'assistant' })) as ModelMessage,
  ...reply.tool_calls.map(({ id, name }) => ({
    role: 'tool' as const,
    call_id: id,
    name,
    text: 'THE FILE',
  })),
];

/** Models that are all reached at one provider, which gives these bodies in turn. */
export async function serve(
  bodies: unknown[],
  routes?: Record<string, unknown>,
) {
  return serveAnswers(
    bodies.map((body) => ({ body })),
    routes,
  );
}

export async function serveAnswers(
  ...provider: Parameters<typeof startProvider>
) {
  const server = await startProvider(...provider);
  return { ...server, models: new Models(envFor(server.url)) };
}
