import { accepted, check } from '@inquest/input';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
  type CallToolResult,
} from '@modelcontextprotocol/sdk/types.js';
import { randomUUID } from 'node:crypto';
// eslint-disable-next-line @nx/enforce-module-boundaries -- the build inlines it
import manifest from '../../../package.json' with { type: 'json' };
import { withoutEmpty, type Arguments } from './arguments';
import type { Host } from './host';
import { Progress } from './progress';
import { CallOptions, MAX_WAIT_SECONDS, type Call, type Tool } from './tool';
import { ask } from './tools/ask';
import { challenge } from './tools/challenge';
import { compare } from './tools/compare';
import { getResult } from './tools/get-result';
import { list } from './tools/list';
import { cancelRun, startRun } from './tools/runs';
import { search } from './tools/search';
import { thinkdeep } from './tools/thinkdeep';
import { verify } from './tools/verify';

const TOOLS = [
  thinkdeep,
  startRun,
  getResult,
  cancelRun,
  search,
  challenge,
  verify,
  list,
  compare,
  ask,
];

/** For whatever is slow besides a model: a stack that is starting, a clone, a first index. */
const DEADLINE_MS = 55_000;

/** The SDK's low-level server, because its own would list each argument that `thinkdeep` tolerates. */
export function createMcpServer(host: Host): Server {
  const server = new Server(
    { name: 'inquest', version: manifest.version },
    { capabilities: { tools: {} } },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: TOOLS.map(({ listing }) => listing),
  }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, extra) => {
    const tool = TOOLS.find(({ listing }) => listing.name === params.name);
    if (!tool)
      throw new McpError(
        ErrorCode.InvalidParams,
        `There is no tool ${params.name}.`,
      );
    const token = params._meta?.progressToken;
    const progress =
      token === undefined
        ? undefined
        : new Progress(token, extra.sendNotification);
    return call(tool, params.arguments ?? {}, { host, progress }, extra.signal)
      .then(answer, failure)
      .finally(() => progress?.end());
  });
  return server;
}

async function call(
  tool: Tool,
  given: Arguments,
  { host, progress }: Pick<Call, 'host' | 'progress'>,
  cancelled: AbortSignal,
): Promise<object> {
  const present = withoutEmpty(given, tool.listing.inputSchema.required);
  const { wait_seconds = MAX_WAIT_SECONDS, idempotency_key = randomUUID() } =
    accepted(check(CallOptions, present));
  const { wait_seconds: _, idempotency_key: __, ...input } = present;
  const run = tool.prepare(input);

  const waiting = new AbortController();
  const { signal } = waiting;
  const giveUp = () => waiting.abort();
  cancelled.addEventListener('abort', giveUp);
  const timers = [
    setTimeout(giveUp, Math.min(wait_seconds, MAX_WAIT_SECONDS) * 1000),
  ];
  const waitFor = <Result>(work: (signal: AbortSignal) => Promise<Result>) =>
    work(signal).catch((error: unknown) => {
      if (signal.aborted) return undefined;
      throw error;
    });

  const late = {
    status: 'pending',
    next: `Call ${tool.listing.name} again with the same arguments, and this idempotency_key.`,
    idempotency_key,
  };
  try {
    return await Promise.race([
      host.connect().then((client) =>
        run({
          host,
          client,
          idempotency_key: headerValue(idempotency_key),
          progress,
          waitFor,
        }),
      ),
      new Promise<object>((resolve) =>
        timers.push(setTimeout(() => resolve(late), DEADLINE_MS)),
      ),
    ]);
  } finally {
    timers.forEach(clearTimeout);
    giveUp();
  }
}

/** A header holds only ASCII. */
const headerValue = encodeURIComponent;

const answer = (result: object): CallToolResult => ({
  content: [{ type: 'text', text: JSON.stringify(result) }],
});

const failure = (error: unknown): CallToolResult => ({
  isError: true,
  content: [
    {
      type: 'text',
      text: error instanceof Error ? error.message : String(error),
    },
  ],
});
