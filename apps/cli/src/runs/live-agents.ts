import type { InquestClient } from '@inquest/client';
import type { AgentActivity } from '@inquest/contracts';
import { oneLine } from '@inquest/text';
import { setTimeout as sleep } from 'node:timers/promises';
import { cut, pad } from '../terminal/columns';
import { stderr, type Canvas } from '../terminal/screen';

const LOOK_EVERY_MS = 1000;

/** On a terminal, keeps a line for each agent at work below the progress, until `stop` is called. */
export function showAgents(
  client: InquestClient,
  run_id: string,
): { stop: () => void } {
  const stopped = new AbortController();
  const { signal } = stopped;
  async function keepLooking() {
    while (!signal.aborted) {
      await sleep(LOOK_EVERY_MS, undefined, { signal });
      // The progress itself reports a gateway that stays away.
      const page = await client.runs
        .agents(run_id, signal)
        .catch(() => undefined);
      if (!signal.aborted) stderr.pin(page?.items ?? [], agentsView);
    }
  }
  if (stderr.can_pin) keepLooking().catch(() => {});
  return {
    stop() {
      stopped.abort();
      stderr.pin([], agentsView);
    },
  };
}

/** No line may reach the edge: one that wraps cannot be rubbed out. */
const agentsView = (
  agents: AgentActivity[],
  { edge, paint }: Canvas,
): string[] =>
  agents.map(({ node_id, role, state, text }) => {
    const line = cut(
      `    ●  ${pad(node_id, 3)} ${role}: ${oneLine(text)}`,
      edge - 1,
    );
    return state === 'waiting' ? paint.yellow(line) : paint.cyan(line);
  });
