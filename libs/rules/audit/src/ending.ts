import type { RunEvent } from '@inquest/contracts';
import { breach, only, type Breaches, type Logged, type Scope } from './log';

/** What a report would have had to take into account. */
const WORK: RunEvent['type'][] = [
  'RunStarted',
  'RequirementsListed',
  'JobDispatched',
  'JobResumed',
  'JobInterrupted',
  'ReplyRejected',
  'LimitationNoted',
  'ChecksWritten',
  'LeafProposed',
  'LeafChosen',
  'SplitProposed',
  'SplitApproved',
  'DependenciesSettled',
  'ChildrenSettled',
  'CandidateProposed',
  'DraftAbandoned',
  'CandidatesCompared',
  'CorrectionOrdered',
  'CandidateReviewed',
  'NodeAccepted',
  'NodeReplanned',
  'NodeLeftUnresolved',
  'ConstraintsAdded',
  'SettingsApplied',
  'RunPaused',
  'RunResumed',
  'RunStopped',
  'RunFinished',
];

/** A run ends in one report or an explained pause, and starts nothing while paused or stopped. */
export function* auditEnding(run: Logged<RunEvent>[], scope: Scope): Breaches {
  const pauses = new Map<string, string>();
  let isStopped = false;
  for (const entry of run) {
    const { event } = entry;
    if (event.type === 'RunPaused') pauses.set(event.reason, event.message);
    if (event.type === 'RunResumed') pauses.delete(event.reason);
    if (event.type === 'RunStopped') {
      isStopped = true;
      pauses.clear();
    }
    // A repair belongs to a job that is draining, so a pause lets it through.
    const isHeld =
      (event.type === 'JobDispatched' && (isStopped || pauses.size > 0)) ||
      (event.type === 'JobResumed' && isStopped);
    if (isHeld) {
      const state = isStopped ? 'stopped' : 'paused';
      const message = `${event.job_id} went out while the run was ${state}.`;
      yield breach('pause_holds', entry, message);
    }
  }

  const [finished] = only(run, 'RunFinished');
  const last = run.at(-1);
  if (finished) yield* auditReport(finished, run, scope);
  else if (last && scope.settled && ![...pauses.values()].some(Boolean)) {
    const message =
      'The run has no report and no explained pause, and nothing will move it.';
    yield breach('never_stuck', last, message);
  }
}

function* auditReport(
  finished: Logged,
  run: Logged<RunEvent>[],
  { settled, deliveries }: Scope,
): Breaches {
  for (const entry of only(run, ...WORK)) {
    if (entry.version <= finished.version) continue;
    const message = `${entry.event.type} came after the report.`;
    yield breach('one_report', entry, message);
  }
  if (settled && deliveries.size === 0)
    yield breach('no_lost_command', finished, 'Delivery never got the report.');
}
