import type { ServiceName } from '@inquest/contracts';
import type { Meter } from '@opentelemetry/api';
import { setTimeout as sleep } from 'node:timers/promises';
import * as prometheus from 'prom-client';

/** Well inside Prometheus's default scrape timeout of ten seconds. */
const READ_PATIENCE_MS = 3000;

export const QUICK_SECONDS = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10, 60];
export const SLOW_SECONDS = [0.1, 0.5, 2, 5, 10, 20, 40, 80, 160, 320, 900];

/** A label takes few values: never an id, nor text of a user's or a model's. */
interface Metric<Label extends string> {
  name: `inquest_${string}`;
  help: string;
  labelNames?: readonly Label[];
}

/** A number, or one for each value of the gauge's label. */
type Reading = number | Record<string, number>;

type Labels<Label extends string> = Partial<Record<Label, string | number>>;

export interface Counter<Label extends string> {
  inc(labels: Labels<Label>, amount?: number): void;
}

export interface Histogram<Label extends string> {
  observe(labels: Labels<Label>, value: number): void;
  /** Gives the function that observes the seconds since, with any further labels. */
  startTimer(labels?: Labels<Label>): (more?: Labels<Label>) => void;
  /** Lets Prometheus see the series before its first value. */
  zero(labels: Labels<Label>): void;
}

/** One service's metrics: served to Prometheus, and given to the meter if there is one. */
export class Metrics {
  private readonly registry = new prometheus.Registry();

  constructor(
    service: ServiceName,
    private readonly meter?: Meter,
  ) {
    this.registry.setDefaultLabels({ service });
  }

  get contentType(): string {
    return this.registry.contentType;
  }

  scrape(): Promise<string> {
    return this.registry.metrics();
  }

  counter<Label extends string>(metric: Metric<Label>): Counter<Label> {
    const served = new prometheus.Counter({
      ...metric,
      registers: [this.registry],
    });
    const exported = this.meter?.createCounter(metric.name, {
      description: metric.help,
    });
    return {
      inc(labels, amount = 1) {
        served.inc(labels, amount);
        exported?.add(amount, labels);
      },
    };
  }

  histogram<Label extends string>(
    metric: Metric<Label> & { buckets: number[] },
  ): Histogram<Label> {
    const served = new prometheus.Histogram({
      ...metric,
      registers: [this.registry],
    });
    const exported = this.meter?.createHistogram(metric.name, {
      description: metric.help,
      advice: { explicitBucketBoundaries: metric.buckets },
    });
    const observe = (labels: Labels<Label>, value: number) => {
      served.observe(labels, value);
      exported?.record(value, labels);
    };
    return {
      observe,
      startTimer(labels = {}) {
        const start = performance.now();
        return (more) =>
          observe({ ...labels, ...more }, (performance.now() - start) / 1000);
      },
      zero: (labels) => served.zero(labels),
    };
  }

  /** Read at each scrape or export. In an outage, what cannot be read is left out of a scrape. */
  gauge(
    {
      label,
      ...metric
    }: Omit<Metric<never>, 'labelNames'> & { label?: string },
    read: () => Reading | Promise<Reading>,
  ): void {
    new prometheus.Gauge({
      ...metric,
      labelNames: label ? [label] : [],
      registers: [this.registry],
      async collect() {
        const samples = await samplesOf(read, label);
        if (label) this.reset();
        else this.remove();
        for (const [labels, value] of samples) this.set(labels, value);
      },
    });
    this.meter
      ?.createObservableGauge(metric.name, { description: metric.help })
      .addCallback(async (gauge) => {
        for (const [labels, value] of await samplesOf(read, label))
          gauge.observe(value, labels);
      });
  }
}

async function samplesOf(
  read: () => Reading | Promise<Reading>,
  label = '',
): Promise<[Labels<string>, number][]> {
  const reading = await Promise.race([
    Promise.resolve(read()).catch(() => ({})),
    sleep(READ_PATIENCE_MS, {}, { ref: false }),
  ]);
  if (typeof reading === 'number') return [[{}, reading]];
  return Object.entries<number>(reading).map(([name, value]) => [
    { [label]: name },
    value,
  ]);
}
