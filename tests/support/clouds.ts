import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import {
  candidates,
  chatCall,
  chatChunks,
  messageEvents,
  responses,
} from '../../libs/models/src/api/test-replies';

export const AWS = {
  accessKeyId: 'AKIDTEST',
  secretAccessKey: 'aws-test-secret',
  region: 'eu-west-1',
};
export const TOKENS = {
  key: 'team-test-key',
  azure: 'entra-test-token',
  google: 'google-test-token',
};

const [NAME, INPUT] = ['say_ready', '{"word":"yes"}'];
const CLAUDE = messageEvents(
  [
    [
      { type: 'tool_use', id: 't1', name: NAME, input: {} },
      { type: 'input_json_delta', partial_json: INPUT },
    ],
  ],
  'tool_use',
);

const sse = (values) => [
  'text/event-stream',
  values.map((value) => `data: ${JSON.stringify(value)}\n\n`).join(''),
];
const json = (value) => ['application/json', JSON.stringify(value)];
const amazon = (events) => [
  'application/vnd.amazon.eventstream',
  Buffer.concat(events.map(frame)),
];

function frame([type, payload]) {
  const word = (value) =>
    Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const header = (name, value) =>
    Buffer.from([
      name.length,
      ...Buffer.from(name),
      7,
      0,
      value.length,
      ...Buffer.from(value),
    ]);
  const headers = Buffer.concat([
    header(':message-type', 'event'),
    header(':event-type', type),
  ]);
  const body = Buffer.from(JSON.stringify(payload));
  const prelude = Buffer.concat([
    word(16 + headers.length + body.length),
    word(headers.length),
  ]);
  const message = Buffer.concat([prelude, word(crc32(prelude)), headers, body]);
  return Buffer.concat([message, word(crc32(message))]);
}

/** Works Signature Version 4 out afresh, over the bytes that arrived. */
function isSigned({ path, headers }, body) {
  const [, scope, names, signature] =
    new RegExp(
      `Credential=${AWS.accessKeyId}/(\\d{8}/${AWS.region}/bedrock/aws4_request), SignedHeaders=(\\S+), Signature=(\\w+)`,
    ).exec(headers.authorization) ?? [];
  if (!scope) return false;
  const sha256 = (value) => createHash('sha256').update(value).digest('hex');
  const hmac = (key, value) => createHmac('sha256', key).update(value).digest();
  const lines = names.split(';').map((name) => `${name}:${headers[name]}\n`);
  const canonical = [
    'POST',
    path.replaceAll('%', '%25'),
    '',
    lines.join(''),
    names,
    sha256(body),
  ].join('\n');
  const key = scope.split('/').reduce(hmac, `AWS4${AWS.secretAccessKey}`);
  return (
    signature ===
    hmac(
      key,
      [
        'AWS4-HMAC-SHA256',
        headers['x-amz-date'],
        scope,
        sha256(canonical),
      ].join('\n'),
    ).toString('hex')
  );
}

const bears = (token, { headers }) =>
  headers.authorization === `Bearer ${token}`;
const inAzure = (request) =>
  request.headers['api-key'] === TOKENS.key || bears(TOKENS.azure, request);
const inBedrock = (request, body) =>
  bears(TOKENS.key, request) || isSigned(request, body);
const inVertex = (request) => bears(TOKENS.google, request);
const anyone = () => true;

/** A path, who is let in, and the reply. */
const ROUTES = [
  [
    /^\/identity/,
    anyone,
    json({ access_token: TOKENS.azure, expires_on: 4_000_000_000 }),
  ],
  [
    /^\/computeMetadata\/.*\/token$/,
    anyone,
    json({ access_token: TOKENS.google, expires_in: 3600 }),
  ],
  [
    /^\/sts/,
    anyone,
    [
      'text/xml',
      `<AssumeRoleResponse><AssumeRoleResult><Credentials>
    <AccessKeyId>${AWS.accessKeyId}</AccessKeyId><SecretAccessKey>${AWS.secretAccessKey}</SecretAccessKey>
    <SessionToken>session</SessionToken><Expiration>2090-01-01T00:00:00Z</Expiration>
    </Credentials></AssumeRoleResult></AssumeRoleResponse>`,
    ],
  ],
  [/^\/hook$/, anyone, json({})],
  [
    /\/chat\/completions$/,
    inAzure,
    sse([
      { choices: [], prompt_filter_results: [] },
      ...chatChunks(
        [{ tool_calls: [{ index: 0, ...chatCall('c1', NAME, INPUT) }] }],
        'tool_calls',
      ),
    ]),
  ],
  [
    /\/responses$/,
    inAzure,
    json(
      responses([
        {
          type: 'function_call',
          id: 'f1',
          call_id: 'c1',
          name: NAME,
          arguments: INPUT,
        },
      ]),
    ),
  ],
  [
    /\/invoke-with-response-stream$/,
    inBedrock,
    amazon(
      CLAUDE.map((event) => ['chunk', { bytes: btoa(JSON.stringify(event)) }]),
    ),
  ],
  [
    /\/converse-stream$/,
    inBedrock,
    amazon([
      [
        'contentBlockStart',
        {
          contentBlockIndex: 0,
          start: { toolUse: { toolUseId: 't1', name: NAME } },
        },
      ],
      [
        'contentBlockDelta',
        { contentBlockIndex: 0, delta: { toolUse: { input: INPUT } } },
      ],
      ['contentBlockStop', { contentBlockIndex: 0 }],
      ['messageStop', { stopReason: 'tool_use' }],
      ['metadata', { usage: { inputTokens: 100, outputTokens: 30 } }],
    ]),
  ],
  [
    /:streamGenerateContent$/,
    inVertex,
    sse([
      candidates([{ functionCall: { name: NAME, args: JSON.parse(INPUT) } }]),
    ]),
  ],
  [/:streamRawPredict$/, inVertex, sse(CLAUDE)],
];

/** Azure OpenAI, Bedrock and Vertex on loopback, with the services that hand their tokens out. */
export async function serveClouds() {
  const served = [];
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming);
    const request = {
      path: incoming.url.split('?')[0],
      headers: incoming.headers,
    };
    const [, admits, [type, reply] = []] =
      ROUTES.find(([path]) => path.test(request.path)) ?? [];
    if (!admits?.(request, body))
      return response.writeHead(admits ? 401 : 404).end('{"message":"No."}');
    served.push({ ...request, body: body.startsWith('{') && JSON.parse(body) });
    response
      .writeHead(200, { 'content-type': type, 'metadata-flavor': 'Google' })
      .end(reply);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    served,
    stop: () => server.close().closeAllConnections(),
  };
}
