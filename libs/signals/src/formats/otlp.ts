import type { JsonObject } from '@inquest/prelude';
import { LINE_KEY, objectAt, objectsIn } from './json';

/** The spans, log records or data points of an OTLP export, each with its resource's attributes. */
export function otlpRecords(document: JsonObject): JsonObject[] | undefined {
  const { resourceSpans, batches, resourceLogs, resourceMetrics } = document;
  const resources = objectsIn(
    resourceSpans ?? resourceLogs ?? resourceMetrics ?? batches,
  );
  if (resources.length === 0) return undefined;
  const records = resources.flatMap((resource) => {
    const shared = attributesOf(objectAt(resource.resource));
    const { scopeSpans, scopeLogs, scopeMetrics } = resource;
    return objectsIn(scopeSpans ?? scopeLogs ?? scopeMetrics)
      .flatMap((scope) => [
        ...objectsIn(scope.spans).map(span),
        ...objectsIn(scope.logRecords).map(logRecord),
        ...objectsIn(scope.metrics).flatMap(dataPoints),
      ])
      .map((record) => ({ ...shared, ...record }));
  });
  return records.length > 0 ? records : undefined;
}

const span = (item: JsonObject): JsonObject => ({
  ...attributesOf(item),
  ...idsOf(item),
  parent_id: item.parentSpanId,
  operation: item.name,
  kind: item.kind,
  start_time: item.startTimeUnixNano,
  end_time: item.endTimeUnixNano,
  status: objectAt(item.status).code,
  status_message: objectAt(item.status).message,
});

/** Each has four of the severity numbers, from 1. */
const SEVERITIES = ['TRACE', 'DEBUG', 'INFO', 'WARN', 'ERROR', 'FATAL'];

const logRecord = (item: JsonObject): JsonObject => ({
  ...attributesOf(item),
  ...idsOf(item),
  time: Number(item.timeUnixNano)
    ? item.timeUnixNano
    : item.observedTimeUnixNano,
  level:
    SEVERITIES[Math.ceil(Number(item.severityNumber) / 4) - 1] ??
    item.severityText,
  message: valueOf(item.body),
});

/** A histogram gives its mean. */
const dataPoints = ({
  name,
  gauge,
  sum,
  histogram,
}: JsonObject): JsonObject[] =>
  objectsIn(objectAt(gauge ?? sum ?? histogram).dataPoints).map((point) => ({
    ...attributesOf(point),
    [LINE_KEY]: point[LINE_KEY],
    time: point.timeUnixNano,
    metric: name,
    value:
      point.asDouble ?? point.asInt ?? Number(point.sum) / Number(point.count),
  }));

const idsOf = (item: JsonObject) => ({
  [LINE_KEY]: item[LINE_KEY],
  trace_id: item.traceId,
  span_id: item.spanId,
});

const attributesOf = ({ attributes }: JsonObject): JsonObject =>
  Object.fromEntries(
    objectsIn(attributes).map(({ key, value }) => [
      String(key),
      valueOf(value),
    ]),
  );

/** An `AnyValue` has one key, which names its type. */
const valueOf = (any: unknown): unknown =>
  Object.entries(objectAt(any)).find(([key]) => key !== LINE_KEY)?.[1];
