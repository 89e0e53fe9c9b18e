import type { ServiceName } from '@inquest/contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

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

/** One service's Prometheus metrics. */
export class Metrics {
  private readonly registry = new Registry();

  constructor(service: ServiceName) {
    this.registry.setDefaultLabels({ service });
  }

  get contentType(): string {
    return this.registry.contentType;
  }

  scrape(): Promise<string> {
    return this.registry.metrics();
  }

  counter<Label extends string>(metric: Metric<Label>): Counter<Label> {
    return new Counter({ ...metric, registers: [this.registry] });
  }

  histogram<Label extends string>(
    metric: Metric<Label> & { buckets: number[] },
  ): Histogram<Label> {
    return new Histogram({ ...metric, registers: [this.registry] });
  }

  /** Read at each scrape. In an outage, what cannot be read is left out and the rest is served. */
  gauge(
    {
      label,
      ...metric
    }: Omit<Metric<never>, 'labelNames'> & { label?: string },
    read: () => Reading | Promise<Reading>,
  ): void {
    new Gauge({
      ...metric,
      labelNames: label ? [label] : [],
      registers: [this.registry],
      async collect() {
        const reading = await Promise.race([
          Promise.resolve(read()).catch(() => ({})),
          sleep(READ_PATIENCE_MS, {}, { ref: false }),
        ]);
        if (label) this.reset();
        else this.remove();
        if (typeof reading === 'number') return this.set(reading);
        for (const [name, value] of Object.entries<number>(reading))
          this.labels(name).set(value);
      },
    });
  }
}
