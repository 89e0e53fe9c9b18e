import type { Envelope } from '@inquest/bus';
import {
  runIdOf,
  type DeliveryCommand,
  type Variant,
} from '@inquest/contracts';
import {
  deliveries,
  POST_TIMEOUT_MS,
  recipientOf,
  REPORT_NOTICE,
  targetOf,
  type Delivery,
  type Recipient,
} from '@inquest/rules/delivery';
import { runs, runView } from '@inquest/rules/run';
import { Environment, Folds, ServiceContext, Streams } from '@inquest/service';
import { Injectable, OnApplicationShutdown } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { DeliveryTelemetry } from './delivery-telemetry';
import { Senders } from './senders';
import { RetrySettings } from './settings';

/** Keeps the retries of many runs from reaching a recovering receiver together. */
const JITTER = 0.2;
/** Past this, a post holds its message's place, and so holds up others. */
const MAX_POSTS_AT_ONCE = 512;

type StartPost = Variant<DeliveryCommand, 'StartPost'>;

/** Makes the posts that the delivery rules schedule, and records what came of them. */
@Injectable()
export class PostDispatcher implements OnApplicationShutdown {
  private readonly retry_seconds: number[];
  private readonly posts = new Set<Promise<void>>();

  constructor(
    environment: Environment,
    private readonly context: ServiceContext,
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly senders: Senders,
    private readonly telemetry: DeliveryTelemetry,
  ) {
    this.retry_seconds =
      environment.read(RetrySettings).INQUEST_DELIVERY_RETRY_SECONDS;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all(this.posts);
  }

  receive(message: Envelope<DeliveryCommand>): Promise<void> {
    const { command } = message;
    if (command.type === 'StartPost')
      return this.start({ ...message, command });
    return this.streams.receive(deliveries, {
      ...message,
      command: this.withBackoff(command),
    });
  }

  /** The message is handled before the post leaves, so a slow receiver holds up nothing else. */
  private async start(message: Envelope<StartPost>): Promise<void> {
    const { stream_id: id, command } = message;
    const claim = randomUUID();
    await this.streams.receive(deliveries, {
      ...message,
      command: { ...command, claim },
    });
    const { state } = await this.folds.load(deliveries, id);
    const recipient = state.recipients[command.index];
    if (recipient?.claim !== claim) return;

    // If its outcome is not recorded, the post's timer counts it as failed.
    const posted: Promise<void> = this.postAndRecord(state, recipient)
      .catch((error: unknown) =>
        this.context.log.warn({ err: error }, 'A post went unrecorded'),
      )
      .finally(() => this.posts.delete(posted));
    if (this.posts.add(posted).size > MAX_POSTS_AT_ONCE) await posted;
  }

  private async postAndRecord(
    delivery: Delivery,
    recipient: Recipient,
  ): Promise<void> {
    const { id } = delivery;
    const outcome = await this.post(delivery, recipient);
    const recorded = await this.streams.execute(
      deliveries,
      id,
      this.withBackoff(outcome),
    );
    const { status, error, destination } = recipientOf(
      recorded.state,
      recipient.index,
    );
    if (status !== 'failed') return;
    this.context.log.warn(
      { run_id: runIdOf(id), target: targetOf(destination), cause: error },
      'A delivery failed',
    );
  }

  private async post(
    delivery: Delivery,
    recipient: Recipient,
  ): Promise<DeliveryCommand> {
    // Started first, so that a slow database cannot stretch a post into the next try.
    const signal = AbortSignal.timeout(POST_TIMEOUT_MS);
    const { index, turn, destination, notice, parts_sent } = recipient;
    const sender = this.senders.of(destination);
    // The operator's settings may have changed since the run was requested.
    const error = sender.objection(destination);
    if (error)
      return {
        type: 'RecordFailure',
        index,
        turn,
        failure: { error, is_final: true },
      };

    const parts = delivery.parts ?? (await this.news(delivery, recipient));
    const text = parts[parts_sent];
    if (text === undefined) return { type: 'SkipPost', index, turn };
    const notice_id = [delivery.id, index + 1, notice].join('_');
    const part = {
      id: `${notice_id}_${parts_sent + 1}`,
      notice: { id: notice_id, scope: runIdOf(delivery.id) },
      index: parts_sent,
      text,
    };
    const failure = await this.telemetry.post(destination, () =>
      sender.post(destination, part, signal),
    );
    if (failure) return { type: 'RecordFailure', index, turn, failure };
    const is_last = parts_sent + 1 === parts.length;
    return { type: 'RecordSuccess', index, turn, is_last };
  }

  /** None once the pause that was to be sent has been answered. */
  private async news(
    { id }: Delivery,
    { destination, notice }: Recipient,
  ): Promise<string[]> {
    const { state, version } = await this.folds.load(runs, runIdOf(id));
    const run = runView(state, version);
    return notice === REPORT_NOTICE || run.pause
      ? this.senders.of(destination).parts(run)
      : [];
  }

  private withBackoff(command: DeliveryCommand): DeliveryCommand {
    if (command.type !== 'RecordFailure') return command;
    const backoff_ms = this.retry_seconds.map((seconds) =>
      Math.round(seconds * 1000 * (1 + JITTER * Math.random())),
    );
    return { ...command, backoff_ms };
  }
}
