import {
  propagation,
  ROOT_CONTEXT,
  SpanKind,
  SpanStatusCode,
  trace,
  type Context,
  type Tracer,
} from '@opentelemetry/api';
import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders } from 'node:http';
import { ERROR_TYPE } from '../conventions';
import type { OpenSpan, SpanStart } from '../span';
import { flagsOf, NO_SPAN_ID, spanIdOf, traceIdOf } from '../traceparent';

/** The SDK takes ids only from a generator, which it asks while a span starts. */
let next = { trace_id: '', span_id: '' };

export const idGenerator = {
  generateTraceId: () => next.trace_id,
  generateSpanId: () => next.span_id,
};

/** Makes the SDK's spans from traceparents, which is all that messages and events carry. */
export class Spans {
  constructor(
    private readonly tracer: Tracer,
    /** Sends what has ended without waiting for its batch. */
    readonly flush: () => void,
  ) {}

  /** The traceparent in whichever headers OTEL_PROPAGATORS names. */
  callerOf(headers: IncomingHttpHeaders): string | undefined {
    const caller = trace.getSpanContext(
      propagation.extract(ROOT_CONTEXT, headers),
    );
    if (!caller) return undefined;
    const flags = caller.traceFlags.toString(16).padStart(2, '0');
    return `00-${caller.traceId}-${caller.spanId}-${flags}`;
  }

  begin(
    { name, kind = 'INTERNAL', attributes }: SpanStart,
    parent: string,
    past?: { span_id: string; at: number },
  ): OpenSpan {
    const trace_id = traceIdOf(parent);
    const span_id = past?.span_id ?? randomBytes(8).toString('hex');
    next = { trace_id, span_id };
    const span = this.tracer.startSpan(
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
}

export function contextOf(traceparent: string): Context {
  const spanId = spanIdOf(traceparent);
  if (spanId === NO_SPAN_ID) return ROOT_CONTEXT;
  return trace.setSpanContext(ROOT_CONTEXT, {
    traceId: traceIdOf(traceparent),
    spanId,
    traceFlags: parseInt(flagsOf(traceparent), 16),
    isRemote: true,
  });
}
