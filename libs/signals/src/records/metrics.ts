import type { MetricRow } from '../rows';
import type { NamedFields } from './named-fields';
import { deploymentOf } from './services';

const NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;
const NO_NUMBER = /^(?:nan|[+-]?inf)$/i;
const INSTANCE = /pod|instance|node|host|replica|image|(?:^|[_.])u?id$/i;
/** Numbers that name something, and measure nothing. */
const LABEL = /(?:^|[_.])(?:id|code|status|le|quantile|port|column\d+)$/i;

/** A column for each service and measure: `checkout_cpu`, or `cpu{pod="checkout-0"}`. */
const SERVICE_IN_NAME = [
  /\b(?:service|app|deployment|pod|container|job)="([^"]+)"/,
  /^(?!(?:container|process|node|system|host|jvm|go|http|avg|max|min|total|p\d+)[_.])([a-z][\w-]*?)[_.](?:cpu|mem|latency|error|load|workload|disk)/i,
];

/** The measurements in a record: its `value`, or else each of its numbers. */
export function metricsOf(
  record: NamedFields,
  time: number,
  file_service: string,
): MetricRow[] {
  const { fields, roles, line } = record;
  const isLong = roles.value && roles.metric;
  const others = [...fields].filter(
    ([name]) =>
      !roles.time?.includes(name) && !(isLong && name === roles.metric?.[0]),
  );
  const isMeasure = ([name, value]: [string, string]) =>
    isLong
      ? name === roles.value?.[0]
      : NUMBER.test(value) && !LABEL.test(name);
  const tags = others.filter(
    (field) =>
      !isMeasure(field) &&
      !NO_NUMBER.test(field[1]) &&
      field[0] !== roles.service?.[0],
  );
  const tagged = (is_instance: boolean) =>
    tags
      .filter(([name]) => INSTANCE.test(name) === is_instance)
      .map((tag) => tag.join('='))
      .join(', ');
  const [labels, instance] = [tagged(false), tagged(true)];
  const service = record.service();
  return others
    .filter((field) => isMeasure(field) && NUMBER.test(field[1]))
    .map(([column, value]) => {
      const name = (isLong && record.get('metric')) || column;
      return {
        line,
        time,
        service: service ?? serviceIn(`${name} ${labels}`) ?? file_service,
        name,
        labels,
        instance,
        value: Number(value),
      };
    });
}

function serviceIn(name: string): string | undefined {
  const found = SERVICE_IN_NAME.map((it) => it.exec(name)?.[1]).find(Boolean);
  return found && deploymentOf(found);
}
