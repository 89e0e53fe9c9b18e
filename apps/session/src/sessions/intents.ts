import { Bus } from '@inquest/bus';
import {
  commandCall,
  listModels,
  runStream,
  type ChosenSettings,
  type MessageOutcome,
  type RunCommand,
  type SessionReply,
} from '@inquest/contracts';
import { present } from '@inquest/prelude';
import { settingsOf, type Run } from '@inquest/rules/run';
import {
  configNote,
  helpReply,
  keptNote,
  modelsNote,
  NO_MODEL_FOR_FOLLOW_UP,
  notice,
  refusalReply,
  statusReply,
  stepHelp,
  stepRefusal,
  summaryOf,
  threads,
  type Intent,
} from '@inquest/rules/session';
import { overlay } from '@inquest/rules/workspace';
import { Folds, Streams } from '@inquest/service';
import { Injectable } from '@nestjs/common';
import { PauseAnswers } from '../runs/pause-answers';
import { Configs } from '../workspaces/configs';
import { savedConfig } from '../workspaces/saved-config';
import { Problems } from './problems';
import { SessionSteps } from './session-steps';
import { Situations } from './situations';
import type { Turn } from './turn';

const commandRun = commandCall(runStream);

/** Does what a message asks for. Each effect goes under the message's idempotency key. */
@Injectable()
export class Intents {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly bus: Bus,
    private readonly situations: Situations,
    private readonly problems: Problems,
    private readonly answers: PauseAnswers,
    private readonly configs: Configs,
    private readonly steps: SessionSteps,
  ) {}

  async carryOut(turn: Turn, intent: Intent): Promise<MessageOutcome> {
    const { session, body, idempotency } = turn;
    switch (intent.type) {
      case 'help':
        return helpReply();
      case 'status':
        return statusReply(turn);
      case 'refuse':
        if (intent.problem)
          await this.problems.keep(turn, intent.problem, false);
        return refusalReply(intent.fault, intent.problem);
      case 'configure':
        return this.configure(turn, intent.settings);
      case 'reserve':
        await this.problems.reserve(turn, intent.settings);
        return this.status(turn);
      case 'start':
        return this.problems.start(turn, intent);
      case 'stop_waiting':
        if (!session.reservation && !session.held_run_id)
          return notice('Nothing is running.');
        await this.problems.callOff(turn);
        return notice('Called off. No problem is waiting.');
      case 'input':
        return this.command(turn, intent.run, {
          type: 'AddInput',
          text: intent.text,
          author_id: body.author?.id,
        });
      case 'cancel':
        return this.command(turn, intent.run, { type: 'CancelRun' });
      case 'resume': {
        const { run, choice, settings } = intent;
        await this.answers.resume(run.id, { choice, settings }, idempotency);
        return this.status(turn);
      }
      case 'follow_up':
        return this.followUp(turn, intent.run, intent.text);
      case 'step':
        return this.steps.take(turn, intent);
      case 'step_help':
        return stepHelp();
      case 'step_fault':
        return stepRefusal(intent.fault, body.text);
    }
  }

  /** The valid models, for a reply. */
  async models({ body }: Turn): Promise<string> {
    const profile_id = body.run_options?.profile_id;
    return modelsNote(await this.bus.call(listModels, { profile_id }));
  }

  private async status({ session }: Turn): Promise<SessionReply> {
    return statusReply(await this.situations.of(session.id));
  }

  private async command(turn: Turn, { id }: Run, command: RunCommand) {
    const { idempotency } = turn;
    await this.bus.call(commandRun, { id, command, idempotency });
    return this.status(turn);
  }

  private async configure(turn: Turn, flags: ChosenSettings) {
    const { workspace_id, body, held_problem } = turn;
    const load = () => savedConfig(this.folds, workspace_id);
    const { revision, settings } = await load();
    if (Object.keys(flags).length === 0)
      return notice(
        configNote({ revision, settings }),
        await this.models(turn),
      );
    const change = {
      settings: overlay(settings, flags),
      base_revision: revision,
      profile_id: body.run_options?.profile_id,
    };
    await this.configs.save(workspace_id, change, turn.idempotency);
    return notice(
      `Saved. ${configNote(await load())}`,
      held_problem && keptNote(held_problem),
    );
  }

  private async followUp(
    { message_id, body, idempotency }: Turn,
    run: Run,
    question: string,
  ): Promise<MessageOutcome> {
    const settings = settingsOf(run);
    if (!settings.models.synthesizer.metered)
      return refusalReply(NO_MODEL_FOR_FOLLOW_UP);
    await this.streams.execute(
      threads,
      run.id,
      {
        type: 'AskFollowUp',
        message_id,
        question,
        author_id: body.author?.id,
        summary: present(summaryOf(run), 'the summary of the report'),
        settings,
      },
      idempotency,
    );
    return { kind: 'follow_up', run_id: run.id, message_id };
  }
}
