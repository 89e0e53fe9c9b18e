import type { AgentActivity, ToolCall } from '@inquest/contracts';
import { isObject } from '@inquest/prelude';
import { abridge, oneLine } from '@inquest/text';
import { inFlight, isOpen, thisRound, type Attempt } from './state';

const MAX_CALLS_SHOWN = 2;
const MAX_TARGET_CHARACTERS = 80;
const VERBS: Record<string, string> = {
  deep_read_file: 'reading',
  deep_list_files: 'listing',
  deep_search_files: 'searching for',
  deep_query: 'running',
};

/** What an agent is doing now, from its journal. */
export function activityOf(
  attempt: Attempt,
  now: number,
): Pick<AgentActivity, 'state' | 'text'> {
  const { wait } = attempt;
  const turn = thisRound(attempt).findLast(
    ({ outcome }) => outcome?.kind === 'reply',
  );
  const calls = turn?.calls.length ? describeCalls(turn.calls) : undefined;
  if (inFlight(attempt))
    return {
      state: 'thinking',
      text: calls ? `thinking, after ${calls}` : 'thinking',
    };
  if (wait && isOpen(attempt)) {
    const seconds = Math.ceil((wait.until - now) / 1000);
    const when = seconds > 0 ? ` in ${seconds} s` : '';
    return {
      state: 'waiting',
      text: `waiting to try again${when}: ${wait.message}`,
    };
  }
  if (calls && !turn?.results) return { state: 'reading', text: calls };
  return { state: 'queued', text: 'waiting for its turn' };
}

function describeCalls(calls: ToolCall[]): string {
  const more = calls.length - MAX_CALLS_SHOWN;
  const shown = calls.slice(0, MAX_CALLS_SHOWN).map(describeCall);
  return more > 0
    ? `${shown.join(', ')} and ${more} more`
    : shown.join(' and ');
}

function describeCall({ name, input }: ToolCall): string {
  const field = (key: string) => {
    const value = isObject(input) ? input[key] : undefined;
    return typeof value === 'string' || typeof value === 'number'
      ? String(value)
      : '';
  };
  const lines = [field('start_line'), field('end_line')]
    .filter(Boolean)
    .join('-');
  const place = [field('path'), lines || field('symbol')]
    .filter(Boolean)
    .join(':');
  const target = abridge(
    oneLine(field('query') || field('sql') || place),
    MAX_TARGET_CHARACTERS,
  );
  const verb = Object.hasOwn(VERBS, name)
    ? VERBS[name]
    : `using ${oneLine(name)}`;
  return `${verb} ${target}`.trim();
}
