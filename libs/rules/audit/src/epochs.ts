import type { AttemptEvent } from '@inquest/contracts';
import { breach, type Breaches, type Logged, type Scope } from './log';

/** Only the latest claim on an open round may add to an attempt's journal. */
export function* auditEpochs(
  attempt: Logged<AttemptEvent>[],
  { settled }: Scope,
): Breaches {
  let open: { round: number; by: Logged; isClaimed: boolean } | undefined;
  let epoch = 0;
  /** The requests that the latest claim has sent and still waits for. */
  const awaited = new Set<string>();

  for (const entry of attempt) {
    const { event } = entry;
    const stale = (message: string) => breach('current_epoch', entry, message);
    switch (event.type) {
      case 'AttemptRequested':
        open = { round: 1, by: entry, isClaimed: false };
        break;
      case 'AttemptResumed':
        open = { round: event.round, by: entry, isClaimed: false };
        break;
      case 'AttemptClaimed':
        if (event.epoch <= epoch)
          yield stale(`Epoch ${event.epoch} came after epoch ${epoch}.`);
        if (open?.round === event.round) open.isClaimed = true;
        else yield stale(`Round ${event.round} was claimed, but is not open.`);
        epoch = Math.max(epoch, event.epoch);
        awaited.clear();
        break;
      case 'PassagesRanked':
      case 'ToolsRan':
      case 'RequestSending':
        if (!open?.isClaimed)
          yield stale(`${event.type} came while nobody held a claim.`);
        if (event.type === 'RequestSending') awaited.add(event.request_id);
        break;
      case 'RequestAbandoned':
        awaited.delete(event.request_id);
        break;
      case 'RequestReturned':
        if (!awaited.delete(event.request_id))
          yield stale(
            `The outcome of ${event.request_id} counted, though the latest claim was not waiting for it.`,
          );
        break;
      case 'RoundFinished':
        if (!open) yield breach('result_once', entry, 'No round was open.');
        open = undefined;
        awaited.clear();
        break;
      default:
    }
  }

  if (settled && open) {
    const message = `Round ${open.round} has no result, and is not queued.`;
    yield breach('never_stuck', open.by, message);
  }
}
