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
import { deliveries, runs, sessions, successorSpec } from '@inquest/core';
import { Folds, Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';
import { Recall } from '../memory/recall';
import { RunAnswers } from './run-answers';
import { RunRequests } from './run-requests';

@Controller()
export class RunRequestsController {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly requests: RunRequests,
    private readonly answers: RunAnswers,
    private readonly recall: Recall,
  ) {}

  @Answers(startRun)
  async start({ body, idempotency }: InputOf<typeof startRun>) {
    const run_id = newId('run', idempotency?.key);
    if (!(await this.streams.isRepeat(idempotency)))
      await this.requests.start(run_id, body, idempotency);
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
    const spec = successorSpec(ended.state);
    const command = {
      ...message.command,
      spec: {
        ...spec,
        memory: spec.memory && {
          recalled: await this.recall.hintsFor(spec.workspace, spec.problem),
        },
      },
      destinations: delivery.state.recipients.map((each) => each.destination),
    };
    await this.streams.receive(sessions, { ...message, command });
  }
}
