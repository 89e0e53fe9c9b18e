import type { ServiceName } from '@inquest/contracts';
import { createLog, type Log, type LogLevel } from './log';
import { Metrics } from './metrics';
import type { Sdk } from './sdk/start';
import type { TelemetrySettings } from './settings';
import { Tracer } from './tracer';

const WARN_AGAIN_MS = 60_000;

/** One service's logs, spans and metrics. */
export interface Telemetry {
  log: Log;
  tracer: Tracer;
  metrics: Metrics;
  /** Sends what is still held. */
  close(): Promise<void>;
}

export async function openTelemetry(
  service: ServiceName,
  level: LogLevel,
  settings: TelemetrySettings,
): Promise<Telemetry> {
  let sdk: Sdk | undefined;
  const log = createLog(service, level, (line) => sdk?.exportLine?.(line));
  if (settings.is_exporting) {
    const { startSdk } = await import('./sdk/start');
    const name = `${settings.name_prefix}-${service}`;
    sdk = startSdk(name, settings, outageWarning(log));
  }
  return {
    log,
    tracer: new Tracer(sdk?.spans),
    metrics: new Metrics(service, sdk?.meter),
    close: async () => sdk?.close(),
  };
}

/** The SDK would drop what it cannot send in silence. */
function outageWarning(log: Log) {
  let warned_at = -Infinity;
  return (err: unknown) => {
    if (performance.now() - warned_at < WARN_AGAIN_MS) return;
    warned_at = performance.now();
    log.warn(
      { err },
      'The collector is not taking telemetry; it is dropped until it does',
    );
  };
}
