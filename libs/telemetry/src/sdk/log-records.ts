import {
  SeverityNumber,
  type LogAttributes,
  type Logger,
} from '@opentelemetry/api-logs';
import { traceIfAny } from '../trace-context';
import { contextOf } from './spans';

const SEVERITIES: Record<string, SeverityNumber> = {
  debug: SeverityNumber.DEBUG,
  info: SeverityNumber.INFO,
  warn: SeverityNumber.WARN,
  error: SeverityNumber.ERROR,
};

type Line = LogAttributes & { level: string; time: string; msg?: string };

/** Takes the line as it was written, so that a collector gets no more than stderr does. */
export function emitLine(logger: Logger, line: string): void {
  const { level, time, msg, ...attributes } = JSON.parse(line) as Line;
  const trace = traceIfAny();
  logger.emit({
    timestamp: new Date(time),
    severityText: level,
    severityNumber: SEVERITIES[level],
    body: msg,
    attributes,
    context: trace && contextOf(trace.traceparent),
  });
}
