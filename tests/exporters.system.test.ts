import { eventually, makeWorkspace, startStack } from '@inquest/testing';
import { afterEach, expect, it } from '@jest/globals';
import { once } from 'node:events';
import { createServer } from 'node:http2';
import { buffer } from 'node:stream/consumers';
import { serveCollector, topsOf } from './support/collector';

let stack, collector;
afterEach(async () => {
  await stack?.stop();
  collector?.stop();
});

/** One request that crosses the gateway, the session service and the executor. */
const register = () =>
  stack.client.workspaces.register({ path: makeWorkspace() });

/** One process hosts all the services, and each must still report as itself. */
async function expectExportsTo(path, env) {
  stack = await startStack({ env: { OTEL_SERVICE_NAME: 'shop', ...env } });
  await register();
  // Spans wait five seconds for their batch, so these are sent by the shutdown.
  await stack.process('gateway').stop();
  for (const service of ['gateway', 'session', 'executor']) {
    const from = collector.requests.filter(({ body }) =>
      body.includes(`shop-${service}`),
    );
    expect(from.map(({ url }) => url)).toContain(path);
  }
}

it('sends OTLP as protobuf by default, with the headers and resource attributes that are set', async () => {
  collector = await serveCollector();
  await expectExportsTo('/v1/traces', {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=search',
    OTEL_RESOURCE_ATTRIBUTES: 'deployment.environment.name=staging',
  });
  const [{ headers, body }] = collector.requests;
  expect(headers).toMatchObject({
    'content-type': 'application/x-protobuf',
    'x-team': 'search',
  });
  expect(body.includes('staging')).toBe(true);
});

it('sends OTLP over gRPC', async () => {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, body: await buffer(request) });
    response.setHeader('content-type', 'application/grpc');
    response.addTrailers({ 'grpc-status': '0' });
    response.end(Buffer.alloc(5));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  collector = { requests, stop: () => server.close() };
  await expectExportsTo(
    '/opentelemetry.proto.collector.trace.v1.TraceService/Export',
    {
      OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc',
      OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${server.address().port}`,
    },
  );
});

it("sends Zipkin's format", async () => {
  collector = await serveCollector();
  await expectExportsTo('/api/v2/spans', {
    OTEL_TRACES_EXPORTER: 'zipkin',
    OTEL_EXPORTER_ZIPKIN_ENDPOINT: `${collector.url}/api/v2/spans`,
  });
});

it('samples whole traces', async () => {
  collector = await serveCollector();
  stack = await startStack({
    env: {
      ...collector.env,
      OTEL_TRACES_SAMPLER: 'parentbased_traceidratio',
      OTEL_TRACES_SAMPLER_ARG: '0.5',
    },
  });
  for (let count = 0; count < 40; count++) await register();
  await stack.process('gateway').stop();
  const tops = topsOf(collector.spans);
  expect(tops.length).toBeLessThan(40);
  expect(new Set(tops.map(({ name }) => name))).toEqual(
    new Set(['POST /v1/workspaces']),
  );
  for (const { traceId } of tops)
    expect(
      new Set(collector.trace(traceId).map(({ service }) => service)).size,
    ).toBe(3);
});

it('says in the log that the collector is not taking spans', async () => {
  collector = await serveCollector();
  collector.hangs = true;
  stack = await startStack({
    env: { ...collector.env, OTEL_EXPORTER_OTLP_TIMEOUT: '100' },
  });
  await register();
  await eventually(() =>
    expect(stack.logs()).toContain('The trace collector is not taking spans'),
  );
});
