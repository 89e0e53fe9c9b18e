import type { RunView } from '@inquest/contracts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useGateway } from '../../access/gateway';

const STEP_MS = 250;

export type Replay = ReturnType<typeof useReplay>;

/** The run as it stood after a chosen event. At the last one, it is live again. */
export function useReplay(latest: RunView) {
  const { client } = useGateway();
  const [{ at, playing }, setPosition] = useState<{
    at?: number;
    playing?: boolean;
  }>({});
  const past = useQuery({
    queryKey: ['past', latest.id, at],
    queryFn: ({ signal }) => client.runs.get(latest.id, { at }, signal),
    enabled: at !== undefined,
    staleTime: Infinity,
    gcTime: 10_000,
    placeholderData: keepPreviousData,
  });

  const last_version = latest.version;
  const shown_version = past.data?.version;
  useEffect(() => {
    if (!playing || at === undefined || shown_version !== at) return;
    const next = at + 1 < last_version ? { at: at + 1, playing } : {};
    const timer = setTimeout(() => setPosition(next), STEP_MS);
    return () => clearTimeout(timer);
  }, [playing, at, shown_version, last_version]);

  return {
    run: (at && past.data) || latest,
    version: at ?? last_version,
    last_version,
    is_live: at === undefined && !latest.report,
    playing,
    error: past.error,
    seek: (version: number) =>
      setPosition(version < last_version ? { at: version } : {}),
    toggle: () => setPosition({ at: at ?? 1, playing: !playing }),
  };
}
