import { InquestClient } from '@inquest/client';
import { createDatabase, relayTo } from '@inquest/testing';
import { setTimeout as sleep } from 'node:timers/promises';
import { medianMs, timed } from './load';
import { withRig, type Rig } from './rig';

async function clientOf({ stack }: Rig, id: string, daily_tokens?: number) {
  const { api_key } = await stack.client.keys.create({ id, daily_tokens });
  return new InquestClient({ url: stack.url, api_key });
}

const times = <Result>(count: number, work: () => Promise<Result>) =>
  Promise.all(Array.from({ length: count }, work));

export const benchFairness = async () => ({
  turns: await benchTurns(),
  allowance: await benchAllowance(),
});

/** One key's run, alone and then behind 80 of another's, with six slots and a model that takes 1 s. */
function benchTurns() {
  const options = { latency_ms: 1000, env: { INQUEST_MAX_AGENTS: '6' } };
  return withRig(options, async (rig) => {
    const { runs } = await clientOf(rig, 'other');
    const msOf = (model: string) =>
      medianMs(
        async () => runs.wait((await runs.start({ ...rig.body, model })).id),
        3,
      );
    const measure = async () => ({
      offline_ms: await msOf('offline'),
      leaf_ms: await msOf(rig.body.model),
    });
    await rig.leaf();
    const alone = await measure();
    await times(80, () => rig.stack.client.runs.start(rig.body));
    const behind = await measure();
    return {
      alone,
      behind,
      leaf_ratio: behind.leaf_ms / alone.leaf_ms,
      offline_ratio: behind.offline_ms / alone.offline_ms,
    };
  });
}

/** 150 runs that start together, with a slot for each, under an allowance that a few would spend. */
function benchAllowance() {
  const daily_tokens = 50_000;
  const options = { latency_ms: 500, env: { INQUEST_MAX_AGENTS: '150' } };
  return withRig(options, async (rig) => {
    const { runs, access } = await clientOf(rig, 'thrifty', daily_tokens);
    const starts = await Promise.allSettled(
      Array.from({ length: 150 }, () => runs.start(rig.body)),
    );
    const started = starts.filter((start) => start.status === 'fulfilled');
    await Promise.all(started.map(({ value }) => runs.wait(value.id)));
    await sleep(1000);
    const { tokens_today } = await access.me();
    return {
      started: started.length,
      spent_over_allowance: tokens_today / daily_tokens,
    };
  });
}

/** How long a caller waits for a refusal: of 8 MB of nested JSON, and while the database is silent. */
export async function benchStrain() {
  const network = await relayTo(await createDatabase());
  const env = { INQUEST_DATABASE_URL: network.url };
  return withRig({ env }, async ({ stack, body }) => {
    const answer = async (path: string, body?: string) => {
      let status = 0;
      const ms = await timed(async () => {
        ({ status } = await fetch(`${stack.url}/v1${path}`, {
          method: body ? 'POST' : 'GET',
          headers: { authorization: `Bearer ${stack.api_key}` },
          body,
        }));
      });
      return { status, ms };
    };
    const nested_json = await answer(
      '/investigations',
      '['.repeat(4e6) + ']'.repeat(4e6),
    );
    network.silence();
    const [frozen_read, frozen_start] = await Promise.all([
      answer('/runs'),
      answer('/runs', JSON.stringify(body)),
    ]);
    network.mend();
    return { nested_json, frozen_read, frozen_start };
  });
}
