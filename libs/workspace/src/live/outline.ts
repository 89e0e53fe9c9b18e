import { MAX_LIVE_QUERIES_PER_RUN, type LiveRef } from '@inquest/contracts';
import { abridge, timestamp } from '@inquest/text';

const MAX_LINE_CHARACTERS = 200;
const MAX_GAPS = 4;

/** What an agent may still ask, and what is missing. */
export function liveOutline(live?: LiveRef): string[] {
  if (!live) return [];
  const { sources, window, gaps } = live;
  const named = sources.map(({ name, language }) => `${name} (${language})`);
  const offer = `Live sources for deep_query, ${MAX_LIVE_QUERIES_PER_RUN} queries in all: ${named.join(', ')}`;
  return [
    ...(named.length > 0 ? [offer] : []),
    `Live data runs from ${timestamp(window.from)} to ${timestamp(window.to)}.`,
    ...gaps.slice(0, MAX_GAPS).map((gap) => abridge(gap, MAX_LINE_CHARACTERS)),
  ];
}

export const pulledQueries = (live?: LiveRef): string[] =>
  (live?.pulled ?? []).map(({ path, query }) =>
    abridge(`${path} is ${query}`, MAX_LINE_CHARACTERS),
  );
