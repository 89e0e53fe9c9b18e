import { expect, it } from '@jest/globals';
import { TelemetrySettings } from './settings';

const endpoint = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector:4318' };

it.each([
  [{}, 'none none none'],
  [endpoint, 'otlp none none'],
  [{ OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'https://c/t' }, 'otlp none none'],
  [{ OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: 'https://c/m' }, 'none otlp none'],
  [{ ...endpoint, OTEL_LOGS_EXPORTER: 'otlp' }, 'otlp none otlp'],
  [{ ...endpoint, OTEL_TRACES_EXPORTER: 'none' }, 'none none none'],
  [{ ...endpoint, OTEL_SDK_DISABLED: 'TRUE' }, 'none none none'],
  [{ OTEL_METRICS_EXPORTER: 'prometheus' }, 'none none none'],
  [{ OTEL_TRACES_EXPORTER: 'OTLP, zipkin' }, 'otlp,zipkin none none'],
  // The SDK would fall back to OTLP here.
  [{ OTEL_TRACES_EXPORTER: 'console,none' }, 'console none none'],
])('reads %j as %s for traces, metrics and logs', (variables, exporters) => {
  const { overrides, is_exporting } = TelemetrySettings.parse(variables);
  expect(
    ['TRACES', 'METRICS', 'LOGS']
      .map((signal) => overrides[`OTEL_${signal}_EXPORTER`])
      .join(' '),
  ).toBe(exporters);
  expect(is_exporting).toBe(exporters !== 'none none none');
});

it("prefers a signal's own protocol, and needs no scheme for gRPC", () => {
  const { overrides } = TelemetrySettings.parse({
    OTEL_EXPORTER_OTLP_ENDPOINT: 'collector:4317',
    OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'GRPC',
  });
  expect(overrides).toMatchObject({
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'grpc',
    OTEL_EXPORTER_OTLP_LOGS_PROTOCOL: 'http/json',
  });
});

it.each([
  ['OTEL_EXPORTER_OTLP_ENDPOINT', 'collector:4318'],
  ['OTEL_EXPORTER_OTLP_LOGS_ENDPOINT', 'collector:4318'],
  ['OTEL_EXPORTER_OTLP_PROTOCOL', 'http'],
  ['OTEL_TRACES_EXPORTER', 'jaeger'],
  ['OTEL_TRACES_SAMPLER', 'ratio'],
  ['OTEL_TRACES_SAMPLER_ARG', '10%'],
])('refuses %s=%s by name', (name, value) => {
  const { error } = TelemetrySettings.safeParse({ [name]: value });
  expect(error?.issues.map(({ path }) => path[0])).toEqual([name]);
});
