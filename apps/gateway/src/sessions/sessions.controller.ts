import {
  Refused,
  SessionMessageBody,
  SessionReply,
  SessionView,
  unlessDeleted,
  type Idempotency,
} from '@inquest/contracts';
import { runs } from '@inquest/rules/run';
import {
  keptProblem,
  sessions,
  threads,
  withWarnings,
} from '@inquest/rules/session';
import { Folds } from '@inquest/service';
import { Body, Controller, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { Response } from 'express';
import { Warnings } from '../http/door';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { WaitSignals } from '../http/wait-signals';
import { Messenger } from './messenger';

const ANSWER_SECONDS = 240;

@ApiTags('Sessions')
@Controller('v1/sessions/:id')
export class SessionsController {
  constructor(
    private readonly folds: Folds,
    private readonly messenger: Messenger,
    private readonly waitSignals: WaitSignals,
  ) {}

  @Acts('messages', {
    summary: 'Send a slash command or an ordinary message',
    returns: SessionReply,
  })
  async send(
    @Id() session_id: string,
    @Body({ schema: SessionMessageBody }) body: SessionMessageBody,
    @Res({ passthrough: true }) response: Response,
    @IdempotencyKey() idempotency?: Idempotency,
    @Warnings() warnings?: string[],
  ): Promise<SessionReply> {
    const reply = await this.messenger.send(
      { session_id, body, idempotency },
      this.waitSignals.of(response, ANSWER_SECONDS),
    );
    return withWarnings(reply, warnings);
  }

  @Reads('', { summary: 'One session', returns: SessionView })
  async get(@Id() id: string): Promise<SessionView> {
    const { state: session } = await this.folds.load(sessions, id);
    const { workspace_id, run_ids, held_run_id, reservation } = session;
    if (!workspace_id)
      throw new Refused({
        code: 'not_found',
        message: `There is no session ${id}.`,
      });
    const latest = run_ids.at(-1);
    const run = latest
      ? await this.folds.load(runs, latest).catch(unlessDeleted)
      : undefined;
    const held = held_run_id
      ? await this.folds.load(threads, held_run_id).catch(unlessDeleted)
      : undefined;
    const situation = {
      session,
      run: run?.state,
      held_problem: held?.state.problem,
    };
    return {
      id,
      workspace_id,
      run_ids,
      investigation_id: session.investigation_id ?? null,
      armed: reservation !== undefined,
      kept_problem: keptProblem(situation) ?? null,
      attachments: session.attachments.map(({ name, media_type }) => ({
        name,
        media_type,
      })),
    };
  }
}
