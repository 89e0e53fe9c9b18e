import type { AttemptEvent, Dated } from '@inquest/contracts';
import type { Job, Run } from './state';

/** As much of a job's journal as there was when the run stood as given. */
export function journalThen(
  run: Run,
  job: Job,
  journal: Dated<AttemptEvent>[],
): Dated<AttemptEvent>[] {
  const ends = journal.flatMap(({ type }, index) =>
    type === 'RoundFinished' ? [index] : [],
  );
  const end = ends[job.round - 1] ?? journal.length;
  if (job.status !== 'out') return journal.slice(0, end + 1);
  // Two services' clocks may differ, so time decides only within the round that was out.
  const start = (ends[job.round - 2] ?? -1) + 1;
  return journal
    .slice(0, end)
    .filter(({ at }, index) => index <= start || at <= run.updated_at);
}
