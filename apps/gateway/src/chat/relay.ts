import {
  isOutage,
  Refused,
  SessionMessageBody,
  type ChatMessage,
  type Idempotency,
  type RunOptions,
  type SessionReply,
} from '@inquest/contracts';
import { ChatThreads, Database } from '@inquest/event-store';
import { accepted, check } from '@inquest/input';
import {
  channelName,
  concernsLatestRun,
  EARLIER_RUN,
  unmappedReply,
  type Received,
} from '@inquest/rules/chat';
import { runs } from '@inquest/rules/run';
import { refusalReply, sessions } from '@inquest/rules/session';
import { Folds, ServiceContext } from '@inquest/service';
import { inertLine } from '@inquest/text';
import { Injectable } from '@nestjs/common';
import { OperatorIntegrations } from '../hooks/operator';
import { Messenger } from '../sessions/messenger';

/** Takes a chat message to its session, with the rights of its channel. */
@Injectable()
export class Relay {
  private readonly threads: ChatThreads;

  constructor(
    private readonly context: ServiceContext,
    private readonly folds: Folds,
    private readonly operator: OperatorIntegrations,
    private readonly messenger: Messenger,
    database: Database,
  ) {
    this.threads = new ChatThreads(database);
  }

  /** Waits for any model. A refusal is a reply too, unless trying again could mend it. */
  async replyTo(
    received: Received,
    idempotency: Idempotency,
  ): Promise<SessionReply> {
    const { message } = received;
    if (message.unmentioned && !(await this.threads.runIn(message.place)))
      return { kind: 'ignored', text: '' };
    const name = channelName(message.place);
    const channel = this.operator.integrations.channels.find(({ places }) =>
      places.map(channelName).includes(name),
    );
    if (!channel) return unmappedReply(message.place);
    try {
      return await this.operator.actAs(
        name,
        channel,
        (workspace_id, more_workspace_ids) =>
          this.send(
            received,
            workspace_id,
            { more_workspace_ids, live: channel.live },
            idempotency,
          ),
      );
    } catch (error) {
      if (isOutage(error) || !(error instanceof Refused)) throw error;
      return refusalReply(inertLine(error.message));
    }
  }

  private async send(
    { message, at: relayed_at }: Received,
    workspace_id: string,
    run_options: RunOptions,
    idempotency: Idempotency,
  ): Promise<SessionReply> {
    const { place, author, text, attachments } = message;
    const session_id = await this.sessionOf(message, workspace_id);
    if (!session_id) return EARLIER_RUN;
    const body = accepted(
      check(SessionMessageBody, {
        text,
        workspace_id,
        author,
        attachments,
        run_options,
      }),
    );
    return this.messenger.send(
      { session_id, body, relayed_at, destinations: [place], idempotency },
      this.context.stopping,
    );
  }

  /**
   * A run's thread and buttons lead to that run's session, which may be an alert's. None if the
   * session has gone on to another run, which the author did not mean.
   */
  private async sessionOf(
    message: ChatMessage,
    workspace_id: string,
  ): Promise<string | undefined> {
    const run_id = message.run_id ?? (await this.threads.runIn(message.place));
    if (!run_id) return `${channelName(message.place)}/${workspace_id}`;
    const session_id = (await this.folds.load(runs, run_id)).state.spec
      ?.session_id;
    if (!session_id || !concernsLatestRun(message.text)) return session_id;
    const { run_ids } = (await this.folds.load(sessions, session_id)).state;
    return run_ids.at(-1) === run_id ? session_id : undefined;
  }
}
