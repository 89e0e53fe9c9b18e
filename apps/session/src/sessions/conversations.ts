import {
  isOutage,
  isRefusal,
  Refused,
  unlessDeleted,
  type InputOf,
  type MessageOutcome,
  type sendMessage,
  type SessionReply,
} from '@inquest/contracts';
import {
  followUpTo,
  NEEDS_SETTINGS,
  paragraphs,
  refusalReply,
  routeMessage,
  sessions,
  startedReply,
  statusReply,
  stepRefusal,
  threads,
  type Intent,
  type Session,
} from '@inquest/rules/session';
import { workspaces } from '@inquest/rules/workspace';
import { Folds, Streams } from '@inquest/service';
import { inertLine, printable } from '@inquest/text';
import { Injectable } from '@nestjs/common';
import { newId } from '../ids';
import { Intents } from './intents';
import { Problems } from './problems';
import { Situations } from './situations';
import type { Turn } from './turn';

type Incoming = InputOf<typeof sendMessage>;

/** How often a message is routed afresh after another one changed the session first. */
const MAX_REROUTES = 3;

/** Handles a message once, and turns what its author can mend into a reply. */
@Injectable()
export class Conversations {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly situations: Situations,
    private readonly intents: Intents,
    private readonly problems: Problems,
  ) {}

  async handle(
    incoming: Incoming,
    sent_at = incoming.relayed_at ?? Date.now(),
    reroutes = 0,
  ): Promise<MessageOutcome> {
    const { session_id, body, idempotency } = incoming;
    const situation = await this.situations.of(session_id);
    const intent = routeMessage(body, situation, sent_at);
    if (!intent) return { kind: 'ignored', text: '' };
    const turn: Turn = {
      ...situation,
      message_id: newId('message', idempotency?.key),
      new_run_id: newId('run', idempotency?.key),
      workspace_id: await this.workspaceOf(
        situation.session,
        body.workspace_id,
      ),
      body,
      is_relayed: incoming.relayed_at !== undefined,
      destinations: incoming.destinations,
      idempotency,
    };
    try {
      // An investigation knows its own repeats, and retries one whose analysis failed.
      const outcome =
        intent.type !== 'step' && (await this.streams.isRepeat(idempotency))
          ? await this.repeat(turn)
          : await this.intents
              .carryOut(turn, intent)
              .catch((error: unknown) => this.explain(turn, intent, error));
      await this.recordAttachments(turn);
      return outcome;
    } catch (error) {
      if (!isRefusal(error, 'session_busy') || reroutes === MAX_REROUTES)
        throw error;
      return this.handle(incoming, sent_at, reroutes + 1);
    }
  }

  private async workspaceOf(session: Session, named?: string): Promise<string> {
    const id = session.workspace_id ?? named;
    const field = 'workspace_id';
    if (named && named !== id) {
      const message = `Session ${session.id} belongs to another workspace. Choose another name.`;
      throw new Refused({ code: 'invalid_input', field, message });
    }
    if (id && (await this.folds.load(workspaces, id)).state.registered)
      return id;
    const message =
      'A new session needs the workspace_id of a registered workspace. POST /v1/workspaces gives one.';
    throw new Refused({ code: 'workspace_missing', field, message });
  }

  /** The same run or answer as the first time. Any other effect shows in how things stand. */
  private async repeat(turn: Turn): Promise<MessageOutcome> {
    const { message_id, new_run_id } = turn;
    // Read again: the first of two copies may have landed since this one was routed.
    const situation = await this.situations.of(turn.session.id);
    const { run_ids } = situation.session;
    if (run_ids.includes(new_run_id))
      return startedReply(await this.situations.run(new_run_id));
    for (const run_id of run_ids.toReversed()) {
      const thread = await this.folds
        .load(threads, run_id)
        .catch(unlessDeleted);
      if (thread && followUpTo(thread.state, message_id))
        return { kind: 'follow_up', run_id, message_id };
    }
    return statusReply(situation);
  }

  private async explain(
    turn: Turn,
    intent: Intent,
    error: unknown,
  ): Promise<SessionReply> {
    const is_for_caller =
      isOutage(error) ||
      isRefusal(
        error,
        'session_busy',
        'idempotency_mismatch',
        'internal_error',
      );
    if (is_for_caller || !(error instanceof Refused)) throw error;
    const { code, message } = error.refusal;
    // Input that came too late for its run is kept too. Neither it nor its repeat is taken for a follow-up.
    const problem =
      intent.type === 'start'
        ? intent.problem
        : intent.type === 'input'
          ? intent.text
          : '';
    const is_reserved = 'source' in intent && intent.source === 'reservation';
    const key = intent.type === 'input' ? turn.idempotency : undefined;
    if (problem) await this.problems.keep(turn, problem, is_reserved, key);
    const fault = paragraphs(
      code === 'model_required'
        ? NEEDS_SETTINGS
        : inertLine(printable(message)),
      code === 'model_required' || code === 'unknown_model'
        ? await this.intents.models(turn)
        : undefined,
    );
    if (intent.type === 'step') return stepRefusal(fault, turn.body.text);
    const reply = refusalReply(fault, problem);
    return intent.type === 'resume'
      ? { ...statusReply(turn), ...reply }
      : reply;
  }

  private async recordAttachments(turn: Turn): Promise<void> {
    const { session, workspace_id, message_id, body } = turn;
    const { attachments = [], author } = body;
    if (attachments.length === 0) return;
    await this.streams.execute(sessions, session.id, {
      type: 'RecordAttachments',
      workspace_id,
      message_id,
      attachments,
      author_id: author?.id,
    });
  }
}
