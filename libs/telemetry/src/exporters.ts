import {
  ConsoleSpanExporter,
  type SpanExporter,
} from '@opentelemetry/sdk-trace-base';
import type { Log } from './log';
import type { ExporterName } from './trace-settings';

/** Only the one that is asked for is loaded. */
async function load(name: ExporterName): Promise<SpanExporter> {
  switch (name) {
    case 'http/protobuf': {
      const otlp = await import('@opentelemetry/exporter-trace-otlp-proto');
      return new otlp.OTLPTraceExporter();
    }
    case 'http/json': {
      const otlp = await import('@opentelemetry/exporter-trace-otlp-http');
      return new otlp.OTLPTraceExporter();
    }
    case 'grpc': {
      const otlp = await import('@opentelemetry/exporter-trace-otlp-grpc');
      return new otlp.OTLPTraceExporter();
    }
    case 'zipkin': {
      const zipkin = await import('@opentelemetry/exporter-zipkin');
      return new zipkin.ZipkinExporter();
    }
    case 'console':
      return new ConsoleSpanExporter();
  }
}

/** The SDK drops spans in silence. This says so, once for each outage. */
export async function openExporter(
  name: ExporterName,
  log: Log,
): Promise<SpanExporter> {
  const exporter = await load(name);
  let wasFailing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        if (result.error && !wasFailing)
          log.warn(
            { err: result.error },
            'The trace collector is not taking spans; they are dropped until it does',
          );
        wasFailing = result.error !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
