import type { AttemptEvent, RunEvent } from '@inquest/contracts';
import {
  breach,
  only,
  settingsUpTo,
  type Breaches,
  type Logged,
  type Scope,
} from './log';

/** How often `on_unknown: retry` consents for one job. */
const UNATTENDED_RETRIES = 2;

interface Round {
  /** The attempt's latest epoch when the round finished. */
  finished_in?: number;
  left_unknown: boolean;
}

/** What a job's own journal says of its rounds, by number. */
function roundsOf(
  { stream_id, event }: Logged<{ type: string; job_id: string }>,
  { attempts }: Scope,
): Map<number, Round> {
  const journal: Logged<AttemptEvent>[] =
    attempts.get(`${stream_id}.${event.job_id}`) ?? [];
  const rounds = new Map<number, Round>();
  let current: Round = { left_unknown: false };
  let epoch = 0;
  for (const { event } of journal) {
    if (event.type === 'AttemptRequested' || event.type === 'AttemptResumed') {
      current = { left_unknown: false };
      rounds.set('round' in event ? event.round : 1, current);
    }
    if (event.type === 'AttemptClaimed') epoch = event.epoch;
    if (event.type === 'RequestAbandoned') current.left_unknown = true;
    if (event.type === 'RoundFinished') current.finished_in ??= epoch;
  }
  return rounds;
}

/** Every round that a run asks for reaches its attempt, and comes back once. */
export function* auditRounds(run: Logged<RunEvent>[], scope: Scope): Breaches {
  const recorded = new Set<string>();
  for (const entry of only(run, 'JobReturned')) {
    const { job_id, round, epoch } = entry.event;
    const name = `Round ${round} of ${job_id}`;
    const finished_in = roundsOf(entry, scope).get(round)?.finished_in;
    if (recorded.has(name))
      yield breach('result_once', entry, `${name} was recorded again.`);
    else if (finished_in === undefined)
      yield breach('result_once', entry, `${name} was recorded unfinished.`);
    else if (epoch !== finished_in) {
      const message = `${name} counted from epoch ${epoch}, but finished in epoch ${finished_in}.`;
      yield breach('current_epoch', entry, message);
    }
    recorded.add(name);
  }

  if (!scope.settled) return;
  for (const entry of only(run, 'JobDispatched', 'JobResumed')) {
    const round = 'round' in entry.event ? entry.event.round : 1;
    const name = `Round ${round} of ${entry.event.job_id}`;
    if (!roundsOf(entry, scope).has(round))
      yield breach(
        'no_lost_command',
        entry,
        `${name} never reached its attempt.`,
      );
    else if (!recorded.has(name))
      yield breach('no_lost_command', entry, `${name} never came back.`);
  }
}

/** A run hears of a wait no more often than its attempt waited. */
export function* auditWaits(
  run: Logged<RunEvent>[],
  { attempts }: Scope,
): Breaches {
  const heard = new Map<string, number>();
  for (const entry of only(run, 'JobWaiting')) {
    const { job_id } = entry.event;
    const times = (heard.get(job_id) ?? 0) + 1;
    heard.set(job_id, times);
    const journal = attempts.get(`${entry.stream_id}.${job_id}`) ?? [];
    if (times > only(journal, 'AttemptWaiting').length)
      yield breach(
        'result_once',
        entry,
        `A wait of ${job_id} was recorded again.`,
      );
  }
}

/** A job goes on past an unknown outcome only if its user chose that, then or up front. */
export function* auditConsent(run: Logged<RunEvent>[], scope: Scope): Breaches {
  const unattended = new Map<string, number>();
  /** The jobs that have come back since the user last consented. */
  const unconsented = new Set<string>();

  for (const entry of only(run, 'JobReturned', 'RunResumed', 'JobResumed')) {
    const { event } = entry;
    if (event.type === 'JobReturned') unconsented.add(event.job_id);
    else if (event.type === 'RunResumed') {
      if (event.choice === 'retry_unknown') unconsented.clear();
    } else if (
      unconsented.has(event.job_id) &&
      roundsOf({ ...entry, event }, scope).get(event.round - 1)?.left_unknown
    ) {
      const retries = (unattended.get(event.job_id) ?? 0) + 1;
      unattended.set(event.job_id, retries);
      const consented = settingsUpTo(run, entry.version).some(
        ({ on_unknown }) => on_unknown === 'retry',
      );
      if (consented && retries <= UNATTENDED_RETRIES) continue;
      const message = `${event.job_id} went on past an unknown outcome without consent.`;
      yield breach('consent_to_resend', entry, message);
    }
  }
}
