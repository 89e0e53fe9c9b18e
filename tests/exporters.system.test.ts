import { SERVICES } from '@inquest/contracts';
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

it('sends metrics and logs only when they are asked for, each under its service', async () => {
  collector = await serveCollector();
  await expectExportsTo('/v1/traces', collector.env);
  expect(new Set(collector.requests.map(({ url }) => url))).toEqual(
    new Set(['/v1/traces']),
  );
  await stack.stop();

  collector.requests = [];
  await expectExportsTo('/v1/metrics', {
    ...collector.env,
    OTEL_TRACES_EXPORTER: 'none',
    OTEL_METRICS_EXPORTER: 'otlp',
    OTEL_LOGS_EXPORTER: 'otlp',
    OTEL_METRIC_EXPORT_INTERVAL: '200',
    INQUEST_LOG_LEVEL: 'info',
  });
  const sent = (path, service) =>
    collector.requests
      .filter(
        ({ url, body }) => url === path && body.includes(`"shop-${service}"`),
      )
      .map(({ body }) => body)
      .join();
  for (const service of SERVICES) {
    expect(sent('/v1/logs', service)).toContain(
      '"body":{"stringValue":"Started"}',
    );
    expect(sent('/v1/metrics', service).includes('inquest_slots_busy')).toBe(
      service === 'executor',
    );
  }
  expect(sent('/v1/metrics', 'gateway')).toMatch(
    /inquest_http_request_duration_seconds.*"\/v1\/workspaces"/,
  );
  expect(sent('/v1/traces', 'gateway')).toBe('');
});

it('follows the settings for propagators, detectors and limits', async () => {
  collector = await serveCollector();
  stack = await startStack({
    env: {
      ...collector.env,
      OTEL_PROPAGATORS: 'b3',
      OTEL_NODE_RESOURCE_DETECTORS: 'os',
      OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT: '1',
    },
  });
  const [trace_id, span_id] = ['ab'.repeat(16), 'cd'.repeat(8)];
  await fetch(`${stack.url}/v1/workspaces`, {
    headers: {
      Authorization: `Bearer ${stack.api_key}`,
      b3: `${trace_id}-${span_id}-1`,
    },
  });
  await eventually(() => expect(collector.trace(trace_id)).not.toEqual([]));
  const [{ parentSpanId, attributes, resource }] = topsOf(
    collector.trace(trace_id),
  );
  expect(parentSpanId).toBe(span_id);
  expect(Object.keys(attributes)).toHaveLength(1);
  expect(Object.keys(resource)).toContain('os.type');
  expect(Object.keys(resource)).not.toContain('host.name');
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

it('says in the log that the collector is not taking telemetry', async () => {
  collector = await serveCollector();
  collector.hangs = true;
  stack = await startStack({
    env: { ...collector.env, OTEL_EXPORTER_OTLP_TIMEOUT: '100' },
  });
  await register();
  await eventually(() =>
    expect(stack.logs()).toContain('The collector is not taking telemetry'),
  );
});
