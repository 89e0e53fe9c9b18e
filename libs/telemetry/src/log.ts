import { INVESTIGATION_PREFIX } from '@inquest/contracts';
import { withSourceLines } from '@inquest/stack-traces';
import {
  destination,
  pino,
  stdTimeFunctions,
  type DestinationStream,
  type Logger,
} from 'pino';
import { traceIfAny } from './trace-context';
import { traceIdOf } from './traceparent';

export type Log = Logger;

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

function ambientIds() {
  const { traceparent, scope } = traceIfAny() ?? {};
  return {
    trace_id: traceparent && traceIdOf(traceparent),
    ...(scope?.startsWith('run-') && { run_id: scope }),
    ...(scope?.startsWith(INVESTIGATION_PREFIX) && { investigation_id: scope }),
  };
}

/** A line that cannot be written, as on a full disk, is dropped and ends no service. */
function standardError(copy?: (line: string) => void): DestinationStream {
  const open = (): DestinationStream =>
    destination({ dest: 2, sync: true }).on('error', () => (stream = open()));
  let stream = open();
  return {
    write(line) {
      stream.write(line);
      copy?.(line);
    },
  };
}

/** JSON lines on stderr. `copy` is given each of them too. */
export const createLog = (
  service: string,
  level: LogLevel,
  copy?: (line: string) => void,
): Log =>
  pino(
    {
      level,
      base: { service },
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      mixin: ambientIds,
      // An error's other fields can hold a prompt, a query's values or a URL with its password.
      serializers: {
        err: (error: unknown) =>
          error instanceof Error
            ? {
                message: error.message,
                stack: withSourceLines(error.stack ?? ''),
              }
            : String(error),
      },
    },
    standardError(copy),
  );
