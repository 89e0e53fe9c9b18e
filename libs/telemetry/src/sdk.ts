// Loaded only when an exporter is set. The SDK reads most OTEL_* variables by itself.
import type { ServiceName } from '@inquest/contracts';
import {
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Context,
} from '@opentelemetry/api';
import {
  defaultResource,
  detectResources,
  envDetector,
  hostDetector,
  resourceFromAttributes,
} from '@opentelemetry/resources';
import {
  BasicTracerProvider,
  BatchSpanProcessor,
  RandomIdGenerator,
  type SpanExporter,
} from '@opentelemetry/sdk-trace-base';
import { setTimeout as sleep } from 'node:timers/promises';
import { ERROR_TYPE, serviceAttributes } from './conventions';
import { openExporter } from './exporters';
import type { Log } from './log';
import type { OpenSpan, SpanStart } from './span';
import type { TraceSettings } from './trace-settings';
import { flagsOf, NO_SPAN_ID, spanIdOf, traceIdOf } from './traceparent';

/** A dead collector must not hold up a deploy. */
const CLOSE_PATIENCE_MS = 2000;

const random = new RandomIdGenerator();

/** A provider of one service's own. None is registered globally: a process may host all six. */
export class Sdk {
  private readonly provider: BasicTracerProvider;
  /** The SDK takes ids only from a generator, which it asks while a span starts. */
  private next = { trace_id: '', span_id: '' };

  private constructor(service_name: string, exporters: SpanExporter[]) {
    this.provider = new BasicTracerProvider({
      resource: defaultResource()
        .merge(detectResources({ detectors: [hostDetector, envDetector] }))
        .merge(resourceFromAttributes(serviceAttributes(service_name))),
      idGenerator: {
        generateTraceId: () => this.next.trace_id,
        generateSpanId: () => this.next.span_id,
      },
      spanProcessors: exporters.map((each) => new BatchSpanProcessor(each)),
    });
  }

  static async open(
    service: ServiceName,
    { exporters, name_prefix }: TraceSettings,
    log: Log,
  ): Promise<Sdk> {
    const opened = exporters.map((name) => openExporter(name, log));
    return new Sdk(`${name_prefix}-${service}`, await Promise.all(opened));
  }

  begin(
    { name, kind = 'INTERNAL', attributes }: SpanStart,
    parent: string,
    past?: { span_id: string; at: number },
  ): OpenSpan {
    const trace_id = traceIdOf(parent);
    this.next = { trace_id, span_id: past?.span_id ?? random.generateSpanId() };
    const span = this.provider
      .getTracer('inquest')
      .startSpan(
        name,
        { kind: SpanKind[kind], attributes, startTime: past?.at },
        contextOf(parent),
      );
    const { spanId, traceFlags } = span.spanContext();
    return {
      traceparent: `00-${trace_id}-${spanId}-0${traceFlags}`,
      end({ name, attributes = {}, error_type, at } = {}) {
        if (name) span.updateName(name);
        span.setAttributes({ ...attributes, [ERROR_TYPE]: error_type });
        if (error_type) span.setStatus({ code: SpanStatusCode.ERROR });
        span.end(at);
      },
    };
  }

  /** The exporter has logged any failure. */
  flush(): Promise<void> {
    return this.provider.forceFlush().catch(() => undefined);
  }

  close(): Promise<void> {
    return Promise.race([
      this.provider.shutdown().catch(() => undefined),
      sleep(CLOSE_PATIENCE_MS, undefined, { ref: false }),
    ]);
  }
}

function contextOf(traceparent: string): Context {
  const spanId = spanIdOf(traceparent);
  if (spanId === NO_SPAN_ID) return ROOT_CONTEXT;
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId: traceIdOf(traceparent),
    spanId,
    traceFlags: parseInt(flagsOf(traceparent), 16),
    isRemote: true,
  });
}
