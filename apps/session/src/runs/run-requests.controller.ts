import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  reportIdOf,
  resumeRun,
  sessionStream,
  startRun,
  unlessDeleted,
  type InputOf,
  type SessionCommand,
  type Variant,
} from '@inquest/contracts';
import { deliveries } from '@inquest/rules/delivery';
import { runs } from '@inquest/rules/run';
import { sessions } from '@inquest/rules/session';
import { Folds, Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';
import { RunAnswers } from './run-answers';
import { RunRequests } from './run-requests';

@Controller()
export class RunRequestsController {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly requests: RunRequests,
    private readonly answers: RunAnswers,
  ) {}

  @Answers(startRun)
  async start({ body, idempotency, ...extras }: InputOf<typeof startRun>) {
    const run_id = newId('run', idempotency?.key);
    if (!(await this.streams.isRepeat(idempotency)))
      await this.requests.start(run_id, body, idempotency, extras);
    return { run_id };
  }

  @Answers(resumeRun)
  async resume({ run_id, body, idempotency }: InputOf<typeof resumeRun>) {
    await this.answers.resume(run_id, body, idempotency);
    return {};
  }

  /** The only command that reaches a session as a message. */
  @Receives(sessionStream)
  async restart(message: Envelope<Variant<SessionCommand, 'RestartRun'>>) {
    const { finished_run_id } = message.command;
    const ended = await this.folds
      .load(runs, finished_run_id)
      .catch(unlessDeleted);
    if (!ended) return this.streams.receive(sessions, message);
    const delivery = await this.folds.load(
      deliveries,
      reportIdOf(finished_run_id),
    );
    const command = {
      ...message.command,
      spec: await this.requests.successor(message.command.run_id, ended.state),
      destinations: delivery.state.recipients.map((each) => each.destination),
    };
    await this.streams.receive(sessions, { ...message, command });
  }
}
