import type { SpanRow } from '../rows';
import type { NamedFields } from './named-fields';

const NO_PARENT = /^(?:root|null|none|-1?|0+)$/i;
const FAILED_STATUS = /^(?:2|5\d\d)$|error/i;

/** Zipkin calls a span's id just that. */
const spanId = (record: NamedFields) =>
  record.get('span_id') ?? record.fields.get('id');

/** Log lines have these ids too, but also a message. */
export const isSpan = (record: NamedFields): boolean =>
  !!record.roles.trace_id &&
  !!(record.roles.duration ?? record.roles.end) &&
  !record.roles.message &&
  spanId(record) !== undefined;

export function spanOf(record: NamedFields, file_service: string): SpanRow {
  const [time, end] = [record.time(), record.time('end')];
  const parent = record.get('parent_id');
  const statuses = (record.roles.status ?? []).map((it) =>
    record.fields.get(it),
  );
  return {
    line: record.line,
    time,
    service: record.service() ?? file_service,
    operation: record.get('operation') ?? '',
    trace_id: record.get('trace_id'),
    span_id: spanId(record),
    parent_id: parent && !NO_PARENT.test(parent) ? parent : undefined,
    // Jaeger and Zipkin count microseconds.
    duration_ms:
      time !== undefined && end !== undefined
        ? Math.round((end - time) * 1000) / 1000
        : record.durationMs('us'),
    is_error:
      statuses.some((status) => FAILED_STATUS.test(status ?? '')) ||
      !/^(?:false|0)$/i.test(
        record.get('error') ?? record.fields.get('tags.error') ?? '0',
      ),
  };
}
