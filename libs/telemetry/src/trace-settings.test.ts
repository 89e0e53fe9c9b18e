import { expect, it } from '@jest/globals';
import { TraceSettings } from './trace-settings';

const endpoint = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector:4318' };

it.each([
  [{}, []],
  [endpoint, ['http/protobuf']],
  [
    { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: 'https://c/v1/traces' },
    ['http/protobuf'],
  ],
  [{ ...endpoint, OTEL_TRACES_EXPORTER: 'none' }, []],
  [{ ...endpoint, OTEL_SDK_DISABLED: 'TRUE' }, []],
  [{ OTEL_TRACES_EXPORTER: 'OTLP, zipkin' }, ['http/protobuf', 'zipkin']],
  [
    {
      OTEL_EXPORTER_OTLP_ENDPOINT: 'collector:4317',
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
      OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'grpc',
    },
    ['grpc'],
  ],
])('reads %j as the exporters %j', (variables, exporters) => {
  expect(TraceSettings.parse(variables).exporters).toEqual(exporters);
});

it.each([
  ['OTEL_EXPORTER_OTLP_ENDPOINT', 'collector:4318'],
  ['OTEL_EXPORTER_OTLP_PROTOCOL', 'http'],
  ['OTEL_TRACES_EXPORTER', 'jaeger'],
  ['OTEL_TRACES_SAMPLER', 'ratio'],
  ['OTEL_TRACES_SAMPLER_ARG', '10%'],
])('refuses %s=%s by name', (name, value) => {
  const { error } = TraceSettings.safeParse({ [name]: value });
  expect(error?.issues.map(({ path }) => path[0])).toEqual([name]);
});
