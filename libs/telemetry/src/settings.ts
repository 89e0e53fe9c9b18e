import { z } from 'zod';

export interface TelemetrySettings {
  /** Whether any signal has an exporter. */
  is_exporting: boolean;
  /** Comes before each service's own name, since six services share one environment. */
  name_prefix: string;
  /** What the SDK is to read in place of the environment's own values. */
  overrides: Record<string, string>;
}

const oneOf = <const Names extends readonly string[]>(names: Names) =>
  z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(names, { error: `must be one of ${names.join(', ')}` }));

const Protocol = oneOf(['http/protobuf', 'http/json', 'grpc']);
const Names = z
  .string()
  .toLowerCase()
  .transform((names) => names.split(/\s*,\s*/));
const Text = z.string().optional();
const HttpUrl = z.url({ protocol: /^https?$/ }).optional();
const RATIO = { error: 'must be a number from 0 to 1' };

/** Only those that decide whether the SDK starts, or that it would misread in silence. */
const Variables = z.object({
  OTEL_SDK_DISABLED: z.string().toLowerCase().optional(),
  OTEL_SERVICE_NAME: z.string().default('inquest'),
  // The SDK's default would add the command line and the user's name.
  OTEL_NODE_RESOURCE_DETECTORS: z.string().default('host,env'),
  OTEL_TRACES_EXPORTER: Names.pipe(
    z.array(oneOf(['otlp', 'zipkin', 'console', 'none'])),
  ).optional(),
  OTEL_METRICS_EXPORTER: Names.optional(),
  OTEL_LOGS_EXPORTER: Names.optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: Protocol.default('http/protobuf'),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: Protocol.optional(),
  OTEL_EXPORTER_OTLP_METRICS_PROTOCOL: Protocol.optional(),
  OTEL_EXPORTER_OTLP_LOGS_PROTOCOL: Protocol.optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: Text,
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: Text,
  OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: Text,
  OTEL_EXPORTER_OTLP_LOGS_ENDPOINT: Text,
  OTEL_EXPORTER_ZIPKIN_ENDPOINT: Text,
  // The SDK would take a misspelt sampler or ratio to mean "keep everything".
  OTEL_TRACES_SAMPLER: z
    .string()
    .regex(/^(parentbased_)?(always_on|always_off|traceidratio)$/, {
      error:
        'must be always_on, always_off or traceidratio, with or without parentbased_ before it',
    })
    .optional(),
  OTEL_TRACES_SAMPLER_ARG: z.coerce
    .number(RATIO)
    .min(0, RATIO)
    .max(1, RATIO)
    .optional(),
});
type Variables = z.infer<typeof Variables>;

const SIGNALS = ['TRACES', 'METRICS', 'LOGS'] as const;
type Signal = (typeof SIGNALS)[number];

/** `prometheus` needs no exporter: every service serves /metrics already. */
const NO_EXPORTER = ['none', 'prometheus'];

const protocolOf = (variables: Variables, signal: Signal) =>
  variables[`OTEL_EXPORTER_OTLP_${signal}_PROTOCOL`] ??
  variables.OTEL_EXPORTER_OTLP_PROTOCOL;

/**
 * Unlike the SDK's default, nothing is sent to localhost unasked. The shared endpoint
 * implies traces alone, since a tracing backend refuses the rest.
 */
function exportersOf(variables: Variables, signal: Signal): string[] {
  if (variables.OTEL_SDK_DISABLED === 'true') return [];
  const isImplied =
    variables[`OTEL_EXPORTER_OTLP_${signal}_ENDPOINT`] ??
    (signal === 'TRACES' && variables.OTEL_EXPORTER_OTLP_ENDPOINT);
  const names: string[] =
    variables[`OTEL_${signal}_EXPORTER`] ?? (isImplied ? ['otlp'] : []);
  return names.filter((name) => !NO_EXPORTER.includes(name));
}

/** The variables that hold the signal's URLs. A gRPC address needs no scheme. */
function urlVariablesOf(variables: Variables, signal: Signal) {
  const own = `OTEL_EXPORTER_OTLP_${signal}_ENDPOINT` as const;
  return exportersOf(variables, signal).flatMap((name): (keyof Variables)[] => {
    if (name === 'zipkin') return ['OTEL_EXPORTER_ZIPKIN_ENDPOINT'];
    if (name !== 'otlp' || protocolOf(variables, signal) === 'grpc') return [];
    return [variables[own] ? own : 'OTEL_EXPORTER_OTLP_ENDPOINT'];
  });
}

export const TelemetrySettings = Variables.transform(
  (variables, context): TelemetrySettings => {
    const urls = SIGNALS.flatMap((each) => urlVariablesOf(variables, each));
    for (const name of new Set(urls)) {
      if (HttpUrl.safeParse(variables[name]).success) continue;
      const message = 'must be a URL that starts with http:// or https://';
      context.addIssue({ code: 'custom', path: [name], message });
    }
    const { OTEL_NODE_RESOURCE_DETECTORS, OTEL_SERVICE_NAME } = variables;
    const overrides: Record<string, string> = { OTEL_NODE_RESOURCE_DETECTORS };
    for (const signal of SIGNALS) {
      overrides[`OTEL_${signal}_EXPORTER`] =
        exportersOf(variables, signal).join() || 'none';
      overrides[`OTEL_EXPORTER_OTLP_${signal}_PROTOCOL`] = protocolOf(
        variables,
        signal,
      );
    }
    return {
      is_exporting: SIGNALS.some((each) => exportersOf(variables, each).length),
      name_prefix: OTEL_SERVICE_NAME,
      overrides,
    };
  },
);
