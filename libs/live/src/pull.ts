import type { FiringAlert, LiveWindow } from '@inquest/contracts';
import { LIVE_FOLDER } from '@inquest/rules/evidence';
import { isGap } from './fault';
import type { LiveSource } from './live-source';

const MINUTE_MS = 60_000;
const BEFORE_MS = 60 * MINUTE_MS;
const AFTER_MS = 30 * MINUTE_MS;

export interface Pulled {
  window: LiveWindow;
  files: { path: string; query: string; text: string }[];
  gaps: string[];
}

/** The hour before the onset and half an hour after it, or else the last hour. */
export const windowAround = (
  onset: number | undefined,
  now: number,
): LiveWindow =>
  onset === undefined || onset > now
    ? { from: now - BEFORE_MS, to: now }
    : { from: onset - BEFORE_MS, to: Math.min(now, onset + AFTER_MS), onset };

/** What a run starts with. A source that fails leaves a gap, and holds up no other. */
export async function pull(
  sources: LiveSource[],
  { onset, alert, now }: { onset?: number; alert?: FiringAlert; now: number },
): Promise<Pulled> {
  const window = windowAround(
    onset ?? (alert && (await alertOnset(sources, alert, now))),
    now,
  );
  const parts = await Promise.all(
    sources.map((source) => pullOne(source, window, alert)),
  );
  return {
    window,
    files: parts.flatMap(({ files }) => files),
    gaps: [...new Set(parts.flatMap(({ gaps }) => gaps))],
  };
}

async function alertOnset(
  sources: LiveSource[],
  alert: FiringAlert,
  now: number,
): Promise<number> {
  const started_at = Math.min(alert.started_at, now);
  const window = windowAround(started_at, now);
  const found = await Promise.all(
    sources.map((source) => source.alertOnset(alert, window)),
  );
  return Math.min(started_at, ...found.flatMap((time) => time ?? []));
}

async function pullOne(
  source: LiveSource,
  window: LiveWindow,
  alert?: FiringAlert,
): Promise<Omit<Pulled, 'window'>> {
  const queries = Object.entries(source.opening(alert));
  const parts = await Promise.all(
    queries.map(async ([name, query]) => {
      const path = `${LIVE_FOLDER}/${source.name}/${name}.jsonl`;
      try {
        const { text, notes } = await source.ask(query, window, { name });
        return {
          files: text ? [{ path, query, text }] : [],
          gaps: notes.map((note) => `${path}: ${note}`),
        };
      } catch (error) {
        if (!isGap(error)) throw error;
        return { files: [], gaps: [error.message] };
      }
    }),
  );
  const files = parts.flatMap((part) => part.files);
  const gaps = parts.flatMap((part) => part.gaps);
  if (files.length + gaps.length === 0)
    gaps.push(
      `The live source ${source.name} has nothing in this window${alert ? " with the alert's labels (narrow_by)" : ''}.`,
    );
  return { files, gaps };
}
