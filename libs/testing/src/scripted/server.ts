import { once } from 'node:events';
import {
  createServer,
  type IncomingMessage,
  type ServerResponse,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readBody } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Move } from './moves';
import { play } from './play';
import { readPrompt, type ChatRequest, type Prompt } from './prompt';
import { SCRIPTS } from './scripts';

const BYTES_PER_TOKEN = 4;

export interface ModelServerOptions {
  port?: number;
  latency_ms?: number;
  /** Sees every request first. Where it gives no move, the script plays. */
  intercept?: (
    prompt: Prompt,
    body: string,
  ) => Move | void | Promise<Move | void>;
}

export interface ModelServer {
  /** Ends in `/v1`: the value for `INQUEST_COMPATIBLE_URL`. */
  url: string;
  stop(): Promise<void>;
}

/** The scripted model as an OpenAI-compatible server on loopback, in this process. */
export async function serveModel({
  port = 0,
  latency_ms = 0,
  intercept,
}: ModelServerOptions = {}): Promise<ModelServer> {
  async function respond(request: IncomingMessage, response: ServerResponse) {
    if (request.method === 'GET') {
      return reply(response, 200, {
        object: 'list',
        data: Object.keys(SCRIPTS).map((id) => ({ id, object: 'model' })),
      });
    }
    const body = await readBody(request);
    const asked = JSON.parse(body) as ChatRequest;
    const prompt = readPrompt(asked);
    const move = (await intercept?.(prompt, body)) ?? play(prompt);
    if (latency_ms > 0) await sleep(latency_ms);
    if ('status' in move)
      return reply(
        response,
        move.status,
        move.body ?? { error: { message: 'Scripted fault.' } },
        move.headers,
      );
    const whole = completion(prompt, move, body);
    if (asked.stream) stream(response, whole);
    else reply(response, 200, whole);
  }

  const server = createServer((request, response) => {
    respond(request, response).catch((error: unknown) =>
      reply(response, 400, { error: { message: String(error) } }),
    );
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

function reply(
  response: ServerResponse,
  status: number,
  body: object,
  headers = {},
): void {
  response
    .writeHead(status, { 'Content-Type': 'application/json', ...headers })
    .end(JSON.stringify(body));
}

function stream(
  response: ServerResponse,
  { choices: [choice], usage, ...head }: ReturnType<typeof completion>,
): void {
  const { message, finish_reason } = choice;
  const tool_calls = message.tool_calls?.map((call, index) => ({
    index,
    ...call,
  }));
  const events = [
    {
      choices: [{ index: 0, delta: { ...message, tool_calls }, finish_reason }],
    },
    { choices: [], usage },
  ].map((chunk) =>
    JSON.stringify({ ...head, object: 'chat.completion.chunk', ...chunk }),
  );
  response
    .writeHead(200, { 'Content-Type': 'text/event-stream' })
    .end([...events, '[DONE]'].map((data) => `data: ${data}\n\n`).join(''));
}

function completion(
  { model, turn }: Prompt,
  move: Exclude<Move, { status: number }>,
  request: string,
) {
  const tool_calls = move.calls?.map(
    ({ name, arguments: input, id }, index) => ({
      id: id === null ? undefined : (id ?? `call_${turn}_${index}`),
      type: 'function',
      function: {
        name,
        arguments: typeof input === 'string' ? input : JSON.stringify(input),
      },
    }),
  );
  const message = { role: 'assistant', content: move.text ?? null, tool_calls };
  const prompt_tokens = Math.ceil(Buffer.byteLength(request) / BYTES_PER_TOKEN);
  const completion_tokens =
    move.output_tokens ??
    Math.ceil(JSON.stringify(message).length / BYTES_PER_TOKEN);
  return {
    id: 'chatcmpl-scripted',
    object: 'chat.completion',
    model,
    choices: [
      {
        index: 0,
        message,
        finish_reason: move.cut_off
          ? 'length'
          : tool_calls
            ? 'tool_calls'
            : 'stop',
      },
    ] as const,
    usage: move.without_usage
      ? undefined
      : {
          prompt_tokens,
          completion_tokens,
          total_tokens: prompt_tokens + completion_tokens,
        },
  };
}
