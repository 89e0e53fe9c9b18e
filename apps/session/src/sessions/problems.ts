import {
  isRefusal,
  type ChosenSettings,
  type Idempotency,
  type SessionReply,
  type Variant,
} from '@inquest/contracts';
import {
  sessions,
  startedReply,
  threads,
  type Intent,
} from '@inquest/rules/session';
import { overlay } from '@inquest/rules/workspace';
import { Streams } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { KeptProblems } from '../runs/kept-problems';
import { RunRequests } from '../runs/run-requests';
import { Situations } from './situations';
import type { Turn } from './turn';

/** A problem's way from a message to a run: awaited, started, or kept when it cannot start. */
@Injectable()
export class Problems {
  constructor(
    private readonly streams: Streams,
    private readonly requests: RunRequests,
    private readonly situations: Situations,
    private readonly kept: KeptProblems,
  ) {}

  async reserve(turn: Turn, flags: ChosenSettings): Promise<void> {
    const { session, workspace_id, body } = turn;
    const settings = await this.requests
      .settings(workspace_id, optionsOf(turn, flags))
      .catch((error: unknown) => {
        // The problem is still wanted: it is kept, and the reply to it asks for settings.
        if (isRefusal(error, 'model_required')) return undefined;
        throw error;
      });
    await this.streams.execute(
      sessions,
      session.id,
      {
        type: 'ReserveMessage',
        workspace_id,
        settings,
        finished_run_id: session.run_ids.at(-1),
        author_id: body.author?.id,
      },
      turn.idempotency,
    );
  }

  async start(
    turn: Turn,
    { problem, settings, source, options }: Variant<Intent, 'start'>,
  ): Promise<SessionReply> {
    const { session, workspace_id, body } = turn;
    const is_reserved = source === 'reservation';
    const run_id =
      (source === 'kept' && session.held_run_id) || turn.new_run_id;
    await this.requests.start(
      run_id,
      {
        ...optionsOf(turn, settings),
        ...options,
        workspace_id,
        session_id: session.id,
        problem,
      },
      turn.idempotency,
      {
        author_id: body.author?.id,
        destinations: turn.destinations,
        is_reserved,
        is_held: run_id === session.held_run_id,
        settings: is_reserved ? session.reservation?.settings : undefined,
      },
    );
    return startedReply(await this.situations.run(run_id));
  }

  /** Bad input never loses a problem. The text goes first, so the session never points at nothing. */
  async keep(
    turn: Turn,
    problem: string,
    is_reserved: boolean,
    idempotency?: Idempotency,
  ): Promise<void> {
    const { session, workspace_id, new_run_id: run_id } = turn;
    if (problem === turn.held_problem && !is_reserved) return;
    await this.streams.execute(threads, run_id, {
      type: 'KeepProblem',
      problem,
    });
    await this.streams.execute(
      sessions,
      session.id,
      {
        type: 'HoldProblem',
        workspace_id,
        run_id,
        is_reserved,
      },
      idempotency,
    );
    await this.kept.deleteIfReleased(session);
  }

  async callOff(turn: Turn): Promise<void> {
    const { session, idempotency } = turn;
    await this.streams.execute(
      sessions,
      session.id,
      { type: 'StopWaiting' },
      idempotency,
    );
    await this.kept.deleteIfReleased(session);
  }
}

/** Typed flags outrank what the adapter sends with every message. */
const optionsOf = ({ body }: Turn, flags: ChosenSettings) =>
  overlay(body.run_options ?? {}, flags);
