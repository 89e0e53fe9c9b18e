import type { JsonObject } from '@inquest/prelude';
import { LINE_KEY, objectAt, objectsIn } from './json';

/** The spans of one trace, or of a reply of Jaeger's API. */
export function jaegerRecords(document: JsonObject): JsonObject[] | undefined {
  const traces = document.processes ? [document] : objectsIn(document.data);
  if (!traces[0]?.processes || !traces[0].spans) return undefined;
  return traces.flatMap(({ spans, processes }) =>
    objectsIn(spans).map((span) => ({
      ...Object.fromEntries(
        objectsIn(span.tags).map(({ key, value }) => [String(key), value]),
      ),
      [LINE_KEY]: span[LINE_KEY],
      service: objectAt(objectAt(processes)[String(span.processID)])
        .serviceName,
      operation: span.operationName,
      trace_id: span.traceID,
      span_id: span.spanID,
      parent_id: objectsIn(span.references)[0]?.spanID,
      start_time: span.startTime,
      duration_us: span.duration,
    })),
  );
}
