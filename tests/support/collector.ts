import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';

const plain = (attributes) =>
  Object.fromEntries(
    attributes.map(({ key, value }) => [key, Object.values(value)[0]]),
  );

function spansIn(body) {
  return JSON.parse(body).resourceSpans.flatMap(({ resource, scopeSpans }) =>
    scopeSpans
      .flatMap(({ spans }) => spans)
      .map((span) => ({
        ...span,
        attributes: plain(span.attributes),
        resource: plain(resource.attributes),
        service: plain(resource.attributes)['service.name'],
      })),
  );
}

/** Keeps every request, and the spans of those that are OTLP in JSON. With `hangs` set it never answers. */
export async function serveCollector() {
  const server = createServer(async (request, response) => {
    const { url, headers } = request;
    const body = await buffer(request);
    collector.requests.push({ url, headers, body });
    if (collector.hangs) return;
    if (url === '/v1/traces' && headers['content-type'] === 'application/json')
      collector.spans.push(...spansIn(body));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  const collector = {
    url,
    env: {
      OTEL_EXPORTER_OTLP_ENDPOINT: url,
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_BSP_SCHEDULE_DELAY: '50',
    },
    hangs: false,
    requests: [],
    spans: [],
    trace: (id) => collector.spans.filter(({ traceId }) => traceId === id),
    stop: () => server.close().closeAllConnections(),
  };
  return collector;
}

/** The spans whose parent is not among them. */
export const topsOf = (spans) =>
  spans.filter(
    (span) => !spans.some(({ spanId }) => spanId === span.parentSpanId),
  );

export const named = (spans, start) =>
  spans.filter(({ name }) => name.startsWith(start));

export const total = (spans, attribute) =>
  spans.reduce((sum, span) => sum + Number(span.attributes[attribute] ?? 0), 0);
