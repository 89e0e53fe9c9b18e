import { useQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { useIsVisible } from '../browser/visibility';
import { withinDeadline } from './deadline';

/** Events come in bursts, and the page is drawn once for each. */
const BURST_MS = 50;
const FOLLOW_AGAIN_MS = 2000;
/** Usage in flight changes with no event, and a failed poll tells that the gateway is away. */
export const POLL_MS = 2000;

interface Versioned {
  version: number;
}

/** A resource of the client, such as `client.runs`. */
interface Source<View, Event> {
  get(id: string, query: object, signal: AbortSignal): Promise<View>;
  follow(
    id: string,
    options: { after: number; signal: AbortSignal },
  ): AsyncIterable<Event>;
}

/** For after a command, whose effect should not wait for the next event. */
export function useRefresh() {
  const queries = useQueryClient();
  return (id: string) => queries.invalidateQueries({ queryKey: ['live', id] });
}

export function usePolled<View>(
  source: Source<View, unknown>,
  id: string,
  isOver: (view: View) => boolean,
) {
  return useQuery({
    queryKey: ['live', id],
    queryFn: ({ signal }) =>
      withinDeadline((soon) => source.get(id, {}, soon), signal),
    refetchInterval: ({ state }) =>
      state.data && (state.error || !isOver(state.data)) ? POLL_MS : false,
  });
}

/** The state of a run or an investigation, read again whenever its events get ahead of it. */
export function useLive<View extends Versioned, Event extends Versioned>(
  source: Source<View, Event>,
  id: string,
  isOver: (view: View) => boolean,
) {
  const query = usePolled(source, id, isOver);
  const { data, error, isFetching, refetch } = query;
  // A connection that hung may never speak again, so each return of the gateway opens a new one.
  const events = useEvents(source, id, data !== undefined && !error);
  const isBehind = data !== undefined && data.version < events.length;
  useEffect(() => {
    if (isBehind && !isFetching && !error) void refetch();
  }, [isBehind, isFetching, error, refetch, data]);
  return { query, events };
}

/** Every event once, in order. A hidden tab lets go, since a browser has few connections. */
function useEvents<Event extends Versioned>(
  source: Source<unknown, Event>,
  id: string,
  is_reachable: boolean,
): Event[] {
  const received = useRef<Event[]>([]);
  const [shown, setShown] = useState<Event[]>([]);
  const isWanted = useIsVisible() && is_reachable;

  useEffect(() => {
    if (!isWanted) return;
    const following = new AbortController();
    const { signal } = following;
    const events = received.current;
    let burst: number | undefined;
    function show() {
      burst = undefined;
      setShown([...events]);
    }
    async function follow() {
      try {
        const after = events.length;
        for await (const event of source.follow(id, { after, signal })) {
          if (signal.aborted) return;
          events.push(event);
          burst ??= setTimeout(show, BURST_MS);
        }
      } catch {
        // The client gives up after a while. An open page does not, and its polls show the fault.
        if (!signal.aborted) setTimeout(() => void follow(), FOLLOW_AGAIN_MS);
      }
    }
    void follow();
    return () => following.abort();
  }, [source, id, isWanted]);

  return shown;
}
