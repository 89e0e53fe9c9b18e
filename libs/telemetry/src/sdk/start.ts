// This folder is loaded only when an exporter is set. The SDK reads OTEL_* by itself.
import {
  context,
  diag,
  metrics,
  propagation,
  trace,
  type Meter,
  type ProxyTracerProvider,
  type TracerProvider,
} from '@opentelemetry/api';
import { logs } from '@opentelemetry/api-logs';
import { core, NodeSDK } from '@opentelemetry/sdk-node';
import { setTimeout as sleep } from 'node:timers/promises';
import type { TelemetrySettings } from '../settings';
import { emitLine } from './log-records';
import { idGenerator, Spans } from './spans';

const SCOPE = 'inquest';

/** A dead collector must not hold up a deploy. */
const CLOSE_PATIENCE_MS = 2000;

/** Each signal is there only if it has an exporter. */
export interface Sdk {
  spans?: Spans;
  meter?: Meter;
  exportLine?: (line: string) => void;
  close: () => Promise<void>;
}

type Flushable = TracerProvider & { forceFlush(): Promise<void> };

export function startSdk(
  serviceName: string,
  { overrides }: TelemetrySettings,
  onFailure: (error: unknown) => void,
): Sdk {
  core.setGlobalErrorHandler(onFailure);
  const { sdk, tracing, meter, logger } = withVariables(overrides, () =>
    startAlone(serviceName),
  );
  const exports = (signal: string) =>
    overrides[`OTEL_${signal}_EXPORTER`] !== 'none';
  const flush = () => void tracing.forceFlush().catch(onFailure);
  return {
    ...(exports('TRACES') && {
      spans: new Spans(tracing.getTracer(SCOPE), flush),
    }),
    ...(exports('METRICS') && { meter }),
    ...(exports('LOGS') && {
      exportLine: (line: string) => emitLine(logger, line),
    }),
    close: () =>
      Promise.race([
        sdk.shutdown().catch(onFailure),
        sleep(CLOSE_PATIENCE_MS, undefined, { ref: false }),
      ]),
  };
}

/**
 * A NodeSDK offers its providers only as the process's globals, and a process may host six
 * services. So each takes its own from there, and puts back what it found.
 */
function startAlone(serviceName: string) {
  const found = {
    tracing: trace.getTracerProvider(),
    metrics: metrics.getMeterProvider(),
    logs: logs.getLoggerProvider(),
  };
  for (const api of [diag, context, propagation, trace, metrics, logs])
    api.disable();
  const sdk = new NodeSDK({ serviceName, idGenerator });
  sdk.start();
  const proxy = trace.getTracerProvider() as ProxyTracerProvider;
  const own = {
    sdk,
    tracing: proxy.getDelegate() as Flushable,
    meter: metrics.getMeter(SCOPE),
    logger: logs.getLogger(SCOPE),
  };
  for (const api of [trace, metrics, logs]) api.disable();
  trace.setGlobalTracerProvider(found.tracing);
  metrics.setGlobalMeterProvider(found.metrics);
  logs.setGlobalLoggerProvider(found.logs);
  return own;
}

/** The SDK has no other way to be given a default. */
function withVariables<Result>(
  overrides: Record<string, string>,
  work: () => Result,
): Result {
  const real = process.env;
  process.env = { ...real, ...overrides };
  try {
    return work();
  } finally {
    process.env = real;
  }
}
