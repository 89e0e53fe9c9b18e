import { Refused } from '@inquest/contracts';
import type { IncomingHttpHeaders } from 'node:http';
import type { Spans } from './sdk/spans';
import type { LastingSpan, OpenSpan, SpanEnd, SpanStart } from './span';
import {
  currentTrace,
  joinTrace,
  withTrace,
  type TraceContext,
} from './trace-context';
import { lastingSpanId } from './traceparent';

export const errorTypeOf = (error: unknown): string =>
  error instanceof Refused ? error.refusal.code : 'internal_error';

/** One service's spans. With no exporter it only passes the trace context on. */
export class Tracer {
  constructor(private readonly spans?: Spans) {}

  get isOn(): boolean {
    return this.spans !== undefined;
  }

  /** The trace that a request names, or a new one. */
  join(headers: IncomingHttpHeaders): TraceContext {
    return joinTrace(
      this.spans
        ? this.spans.callerOf(headers)
        : headers.traceparent?.toString(),
    );
  }

  begin(start: SpanStart, parent = currentTrace().traceparent): OpenSpan {
    return (
      this.spans?.begin(start, parent) ?? { traceparent: parent, end() {} }
    );
  }

  /**
   * A span with no children: whatever the work causes becomes its sibling. A process that is
   * killed loses its latest spans, and this way no span elsewhere is left without its parent.
   */
  leaf<Result>(
    start: SpanStart,
    work: () => Promise<Result>,
    describe?: (result: Result) => SpanEnd,
  ): Promise<Result> {
    return endAfter(this.begin(start), work, describe);
  }

  /** A span that is the parent of whatever the work causes. */
  around<Result>(
    start: SpanStart,
    work: () => Promise<Result>,
  ): Promise<Result> {
    const trace = currentTrace();
    const span = this.begin(start, trace.traceparent);
    return withTrace({ ...trace, traceparent: span.traceparent }, () =>
      endAfter(span, work),
    );
  }

  /** Sent at once rather than with the next batch, since their children are out already. */
  record(spans: LastingSpan[]): void {
    for (const { key, parent, from, to, error_type, ...start } of spans) {
      this.spans
        ?.begin(start, parent, { span_id: lastingSpanId(key), at: from })
        .end({ at: to, error_type });
    }
    this.spans?.flush();
  }
}

async function endAfter<Result>(
  span: OpenSpan,
  work: () => Promise<Result>,
  describe?: (result: Result) => SpanEnd,
): Promise<Result> {
  try {
    const result = await work();
    span.end(describe?.(result));
    return result;
  } catch (error) {
    span.end({ error_type: errorTypeOf(error) });
    throw error;
  }
}
