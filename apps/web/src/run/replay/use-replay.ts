import type { RunView } from '@inquest/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useGateway } from '../../access/gateway';
import { withinDeadline } from '../../live/deadline';

const STEP_MS = 250;

export type Replay = ReturnType<typeof useReplay>;

/** Somewhere in the past. */
interface Position {
  at: number;
  /** The slider's last event. It does not grow with the run, which would move the handle. */
  end: number;
  playing: boolean;
}

/** The run as it stood after a chosen event. At the last one, it is live again. */
export function useReplay(latest: RunView) {
  const { client } = useGateway();
  const [position, setPosition] = useState<Position>();
  const last_version = latest.version;
  const { at, end = last_version, playing = false } = position ?? {};
  const past = useQuery({
    queryKey: ['past', latest.id, at],
    queryFn: ({ signal }) =>
      withinDeadline(
        (soon) => client.runs.get(latest.id, { at }, soon),
        signal,
      ),
    enabled: at !== undefined,
    staleTime: Infinity,
    gcTime: 10_000,
    placeholderData: keepPreviousData,
  });

  const shown_version = past.data?.version;
  useEffect(() => {
    if (!playing || at === undefined || shown_version !== at) return;
    const next = positionAt(at + 1, end, last_version, playing);
    const timer = setTimeout(() => setPosition(next), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, at, end, shown_version, last_version]);

  const error = at === undefined ? null : past.error;
  return {
    /** While the chosen version loads, the one before. Undefined if it cannot be had. */
    run: error ? undefined : (at && past.data) || latest,
    error,
    retry: past.refetch,
    version: at ?? last_version,
    end,
    last_version,
    playing,
    seek: (version: number) =>
      setPosition(positionAt(version, end, last_version, false)),
    toggle: () => setPosition(positionAt(at ?? 1, end, last_version, !playing)),
  };
}

const positionAt = (
  at: number,
  end: number,
  last_version: number,
  playing: boolean,
): Position | undefined =>
  at < last_version
    ? { at, end: at < end ? end : last_version, playing }
    : undefined;
