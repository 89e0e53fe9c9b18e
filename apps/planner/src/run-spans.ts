import type { Dated, RunEvent } from '@inquest/contracts';
import { sum } from '@inquest/prelude';
import {
  isSettled,
  phaseOf,
  runs,
  settingsOf,
  type Job,
  type Node,
  type Run,
} from '@inquest/rules/run';
import {
  nodeSpan,
  runSpan,
  underLastingSpan,
  type LastingSpan,
} from '@inquest/telemetry';

/** The key of a node's span, or without a node of the run's. */
export const spanKeyOf = (run: Run, node_id?: string | null): string =>
  node_id ? `${run.id}.${node_id}` : run.id;

const tokensOf = (jobs: Job[]) => sum(jobs, ({ spend }) => spend.tokens);

/** The spans of a finished run and its nodes. Until it ends, any node may be opened again. */
export function runSpans(
  id: string,
  events: Dated<RunEvent>[],
  parent: string,
): LastingSpan[] {
  const lives = new Map<string, { node: Node; from: number; to: number }>();
  let run = runs.initial(id);
  for (const event of events) {
    run = runs.evolve(run, event);
    const { at } = event;
    for (const node of Object.values(run.nodes)) {
      const life = lives.get(node.id) ?? { node, from: at, to: at };
      const to = isSettled(life.node) ? life.to : at;
      lives.set(node.id, { node, from: life.from, to });
    }
  }
  const jobs = Object.values(run.jobs);
  const whole: LastingSpan = {
    ...runSpan({
      run_id: id,
      mode: settingsOf(run).mode,
      outcome: phaseOf(run),
      charged_tokens: tokensOf(jobs),
    }),
    key: spanKeyOf(run),
    parent,
    from: run.started_at,
    to: run.updated_at,
  };
  const nodes = [...lives.values()].map(({ node, from, to }): LastingSpan => ({
    ...nodeSpan({
      node_id: node.id,
      outcome: node.status,
      charged_tokens: tokensOf(jobs.filter((job) => job.node_id === node.id)),
    }),
    key: spanKeyOf(run, node.id),
    parent: underLastingSpan(parent, spanKeyOf(run, node.parent_id)),
    from,
    to,
  }));
  return [whole, ...nodes];
}
