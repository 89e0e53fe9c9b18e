import { builtProgram, cleanEnvironment } from '@inquest/testing';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

export const overHttp = ({ url, api_key }) =>
  new StreamableHTTPClientTransport(new URL(`${url}/v1/mcp`), {
    requestInit: { headers: { authorization: `Bearer ${api_key}` } },
  });

export const overStdio = ({ url, api_key }, root, env = {}) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [builtProgram('inquest'), 'mcp', '--workspace', root],
    env: cleanEnvironment({
      INQUEST_URL: url,
      INQUEST_API_KEY: api_key,
      ...env,
    }),
  });

/** The SDK's own client. `call` gives a tool's JSON, or `{error}`. */
export async function connectMcp(transport) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  async function call(name, input, options) {
    const { content, isError } = await client.callTool(
      { name, arguments: input },
      undefined,
      options,
    );
    const [{ text }] = content;
    return isError ? { error: text } : JSON.parse(text);
  }
  return { client, call };
}
