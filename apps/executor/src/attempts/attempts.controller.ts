import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  attemptStream,
  measureAttempts,
  type AttemptCommand,
  type InputOf,
  type Interval,
} from '@inquest/contracts';
import { attempts, intervalsAt } from '@inquest/rules/attempt';
import { Folds, Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { AttemptQueue } from './queue';
import { queuedAttempts } from './queued-attempts';
import { Slots } from './slots';
import { Stalls } from './stalls';

@Controller()
export class AttemptsController {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly queue: AttemptQueue,
    private readonly slots: Slots,
    private readonly stalls: Stalls,
  ) {}

  /** Only stores the attempt. A message held for a whole job would block JetStream for everyone. */
  @Receives(attemptStream)
  async receive(message: Envelope<AttemptCommand>) {
    await this.streams.receive(queuedAttempts, message);
    if (message.command.type === 'CancelAttempt')
      this.slots.announceCancelled(message.stream_id);
    else this.slots.announceQueued();
  }

  @Answers(measureAttempts)
  async measure({
    attempt_ids,
  }: InputOf<typeof measureAttempts>): Promise<Interval[]> {
    const live = await this.queue.liveEpochs(attempt_ids);
    const folded = await Promise.all(
      attempt_ids.map((id) => this.folds.load(attempts, id)),
    );
    return folded.flatMap(({ state }) =>
      // A takeover has its lease before its claim is journalled. The time since the last claim was idle.
      live.get(state.id) === state.epoch
        ? intervalsAt(state, Date.now(), this.stalls.all())
        : state.intervals,
    );
  }
}
