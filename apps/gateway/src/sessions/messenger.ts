import { Bus } from '@inquest/bus';
import {
  isOutage,
  Refused,
  sendMessage,
  type InputOf,
  type MessageOutcome,
  type SessionReply,
  type StepReceipt,
} from '@inquest/contracts';
import {
  followUpReply,
  followUpTo,
  refusalReply,
  stepReply,
  threads,
  withAttachmentsNote,
} from '@inquest/rules/session';
import { Folds } from '@inquest/service';
import { inertLine, printable } from '@inquest/text';
import { Injectable } from '@nestjs/common';
import { InvestigationReader } from '../investigations/investigation-reader';

/** Every bot's way into a session, over REST or from an adapter in this process. */
@Injectable()
export class Messenger {
  constructor(
    private readonly bus: Bus,
    private readonly folds: Folds,
    private readonly investigations: InvestigationReader,
  ) {}

  /** Where a model answers, this waits for it until the signal. */
  async send(
    message: InputOf<typeof sendMessage>,
    signal: AbortSignal,
  ): Promise<SessionReply> {
    const outcome = await this.bus.call(sendMessage, message);
    const reply = await this.replyTo(outcome, signal);
    if (reply) return withAttachmentsNote(reply, message.body.attachments);
    throw new Refused({
      code: 'timeout',
      message:
        'The model has not answered yet. Repeat the request with the same Idempotency-Key.',
    });
  }

  private async replyTo(
    outcome: MessageOutcome,
    signal: AbortSignal,
  ): Promise<SessionReply | undefined> {
    if (outcome.kind === 'step') return this.analysis(outcome.receipt, signal);
    if (outcome.kind !== 'follow_up') return outcome;
    const { run_id, message_id } = outcome;
    const { state } = await this.folds.waitFor(
      threads,
      run_id,
      (thread) => followUpTo(thread, message_id)?.outcome !== undefined,
      signal,
    );
    const ended = followUpTo(state, message_id)?.outcome;
    return ended && followUpReply(run_id, ended);
  }

  private async analysis(
    receipt: StepReceipt,
    signal: AbortSignal,
  ): Promise<SessionReply | undefined> {
    try {
      const result = await this.investigations.resultOf(receipt, signal);
      return result && stepReply(result);
    } catch (error) {
      const is_passing: boolean = isOutage(error);
      if (is_passing || !(error instanceof Refused)) throw error;
      const fault = inertLine(printable(error.message));
      return { ...refusalReply(fault), investigation_id: receipt.session_id };
    }
  }
}
