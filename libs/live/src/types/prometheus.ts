import type { FiringAlert } from '@inquest/contracts';
import { counted } from '@inquest/text';
import { z } from 'zod';
import { namedQueries, narrowBy, narrowing, withLabels } from '../labels';
import { Matrix, seriesReply, stepsOf, type Series } from '../series';
import { CommonSettings } from '../settings';
import { defineSourceType, type Asking } from '../source-type';

/** What Prometheus, its client libraries, cAdvisor and kube-state-metrics export under fixed names. */
const USUAL_QUERIES = {
  up: 'up{$labels}',
  cpu_cores:
    'rate(process_cpu_seconds_total{$labels}[5m]) or sum by (namespace, pod) (rate(container_cpu_usage_seconds_total{container!="", $labels}[5m]))',
  memory_bytes:
    'process_resident_memory_bytes{$labels} or sum by (namespace, pod) (container_memory_working_set_bytes{container!="", $labels})',
  restarts:
    'sum by (namespace, pod) (increase(kube_pod_container_status_restarts_total{$labels}[5m]))',
};

const Range = z.object({
  data: Matrix,
  warnings: z.array(z.string()).default([]),
  infos: z.array(z.string()).default([]),
});

const range = (query: string, asking: Asking) =>
  asking.http.json(Range, '/api/v1/query_range', {
    query,
    ...stepsOf(asking),
    // So that the server stops work that nobody waits for.
    timeout: asking.settings.timeout_seconds,
  });

export const prometheus = defineSourceType({
  language: 'PromQL',
  settings: CommonSettings.extend({
    queries: namedQueries(USUAL_QUERIES),
    narrow_by: narrowBy('namespace', 'job', 'service'),
  }),

  opening: ({ queries, narrow_by }, alert) => ({
    ...(alert?.expression && {
      [fileNameOf(alert)]: withoutThreshold(alert.expression),
    }),
    ...withLabels(queries, narrowing(narrow_by, alert)),
  }),

  async ask(query, asking, name) {
    const { data, warnings, infos } = await range(query, asking);
    const { records, notes } = seriesReply(data.result, asking, name);
    return { records, notes: [...warnings, ...infos, ...notes] };
  },

  async check(asking) {
    const { data } = await range('count(up)', asking);
    const [, targets = 0] = data.result[0]?.values.at(-1) ?? [];
    return `It answers, and has ${counted(Number(targets), 'target')}.`;
  },

  async alertOnset(alert, asking) {
    if (!alert.expression) return undefined;
    const { data } = await range(alert.expression, asking);
    const series = data.result.find((each) => isAbout(alert, each));
    const { start, step } = stepsOf(asking);
    const times = series?.values.map(([seconds]) => seconds) ?? [];
    const began = times.findLast(
      (time, at) =>
        time * 1000 <= alert.started_at && times[at - 1] !== time - step,
    );
    // What held through the whole window began at some time before it.
    return began && began > start ? began * 1000 : undefined;
  },
});

const fileNameOf = ({ name }: FiringAlert) =>
  `alert_${name.replace(/\W+/g, '_').slice(0, 60)}`;

/** An alert has the labels of its series, and those that its rule adds. */
const isAbout = ({ labels }: FiringAlert, { metric }: Series) =>
  Object.entries(metric).every(
    ([name, value]) => (labels[name] ?? value) === value,
  );

const THRESHOLD = /(?:[<>]=?|[=!]=)\s*-?\.?\d[-+.\de]*\s*$/;
const STRING = /"(?:[^"\\]|\\.)*"/g;

/** A threshold hides the healthy samples, which are the ones to compare with. Several conditions stay as they are. */
export function withoutThreshold(expression: string): string {
  let depth = 0;
  let outermost = '';
  for (const character of expression.replace(STRING, '')) {
    if ('({['.includes(character)) depth++;
    outermost += depth === 0 ? character : ' ';
    if (')}]'.includes(character)) depth--;
  }
  return /\b(?:and|or|unless)\b/.test(outermost)
    ? expression
    : expression.replace(THRESHOLD, '').trim();
}
