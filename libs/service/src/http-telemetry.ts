import { withIdentity } from '@inquest/access';
import {
  httpEnd,
  httpSpan,
  QUICK_SECONDS,
  withTrace,
  type Metrics,
  type Tracer,
} from '@inquest/telemetry';
import type { RequestHandler } from 'express';

const PROBES = ['/healthz', '/readyz', '/metrics'];

/** Gives each request a span, in its caller's trace if it names one, and times it. */
export function httpTelemetry(
  tracer: Tracer,
  metrics: Metrics,
): RequestHandler {
  const durations = metrics.histogram({
    name: 'inquest_http_request_duration_seconds',
    help: 'HTTP requests. Long polls and event streams last as long as their callers wait.',
    labelNames: ['method', 'route', 'status'],
    buckets: QUICK_SECONDS,
  });
  return (request, response, next) => {
    if (PROBES.includes(request.path)) return next();
    const { method, protocol } = request;
    const caller = tracer.join(request.headers);
    const span = tracer.begin(httpSpan(method, protocol), caller.traceparent);
    const stopTimer = durations.startTimer();
    response.once('close', () => {
      // The route's pattern, as its path would hold ids.
      const route = (request.route as { path: string } | undefined)?.path;
      const status = response.statusCode;
      stopTimer({ method, route: route ?? 'none', status });
      span.end(httpEnd(method, route, status));
    });
    withIdentity({ actor: 'anonymous' }, () =>
      withTrace({ traceparent: span.traceparent }, next),
    );
  };
}
