import { InquestClient } from '@inquest/client';
import { createMcpServer } from '@inquest/mcp';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { isJSONRPCRequest } from '@modelcontextprotocol/sdk/types.js';
import type { Request, Response } from 'express';
import { isIPv6 } from 'node:net';
import { bearerOf } from '../access/secrets';

/**
 * Each request has a server of its own, so any replica can take any. The tools call this gateway
 * with the caller's key, and so pass the same gate. Its address comes from the socket, never from
 * a header.
 */
export async function serveMcp(request: Request, response: Response) {
  const { localAddress = '', localPort } = request.socket;
  const address = isIPv6(localAddress) ? `[${localAddress}]` : localAddress;
  const client = new InquestClient({
    url: `http://${address}:${localPort}`,
    api_key: bearerOf(request),
  });
  const server = createMcpServer({ connect: () => Promise.resolve(client) });
  const transport = new StreamableHTTPServerTransport({
    // Notifications need an event stream.
    enableJsonResponse: ![request.body].flat().some(asksForProgress),
  });
  response.once('close', () => void server.close());
  await server.connect(transport);
  await transport.handleRequest(request, response, request.body);
}

const asksForProgress = (message: unknown) =>
  isJSONRPCRequest(message) &&
  message.params?._meta?.progressToken !== undefined;
