import { z } from 'zod';

const PROTOCOLS = ['http/protobuf', 'http/json', 'grpc'] as const;

export type ExporterName = (typeof PROTOCOLS)[number] | 'zipkin' | 'console';

export interface TraceSettings {
  /** Empty when tracing is off. */
  exporters: ExporterName[];
  /** Comes before each service's own name, since six services share one environment. */
  name_prefix: string;
}

const oneOf = <const Names extends readonly string[]>(names: Names) =>
  z
    .string()
    .trim()
    .toLowerCase()
    .pipe(z.enum(names, { error: `must be one of ${names.join(', ')}` }));

const RATIO = { error: 'must be a number from 0 to 1' };

const Variables = z.object({
  OTEL_SDK_DISABLED: z.string().toLowerCase().optional(),
  OTEL_SERVICE_NAME: z.string().default('inquest'),
  OTEL_TRACES_EXPORTER: z
    .string()
    .transform((names) => names.split(','))
    .pipe(z.array(oneOf(['otlp', 'zipkin', 'console', 'none'])))
    .optional(),
  OTEL_EXPORTER_OTLP_PROTOCOL: oneOf(PROTOCOLS).default('http/protobuf'),
  OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: oneOf(PROTOCOLS).optional(),
  OTEL_EXPORTER_OTLP_ENDPOINT: z.string().optional(),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: z.string().optional(),
  OTEL_EXPORTER_ZIPKIN_ENDPOINT: z.string().optional(),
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

const otlpEndpointOf = (variables: Variables) =>
  variables.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT
    ? 'OTEL_EXPORTER_OTLP_TRACES_ENDPOINT'
    : 'OTEL_EXPORTER_OTLP_ENDPOINT';

/** Unlike the SDK's default, nothing is sent to localhost unasked. */
function exportersOf(variables: Variables): ExporterName[] {
  if (variables.OTEL_SDK_DISABLED === 'true') return [];
  const protocol =
    variables.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ??
    variables.OTEL_EXPORTER_OTLP_PROTOCOL;
  const implied = variables[otlpEndpointOf(variables)] ? 'otlp' : 'none';
  return (variables.OTEL_TRACES_EXPORTER ?? [implied])
    .filter((name) => name !== 'none')
    .map((name) => (name === 'otlp' ? protocol : name));
}

const HttpUrl = z.url({ protocol: /^https?$/ }).optional();

export const TraceSettings = Variables.transform(
  (variables, context): TraceSettings => {
    const exporters = exportersOf(variables);
    for (const exporter of exporters) {
      // A gRPC address needs no scheme.
      if (exporter === 'grpc' || exporter === 'console') continue;
      const endpoint =
        exporter === 'zipkin'
          ? 'OTEL_EXPORTER_ZIPKIN_ENDPOINT'
          : otlpEndpointOf(variables);
      if (HttpUrl.safeParse(variables[endpoint]).success) continue;
      const message = 'must be a URL that starts with http:// or https://';
      context.addIssue({ code: 'custom', path: [endpoint], message });
    }
    return { exporters, name_prefix: variables.OTEL_SERVICE_NAME };
  },
);
