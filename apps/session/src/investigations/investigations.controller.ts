import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  forkInvestigation,
  INVESTIGATION_PREFIX,
  investigationStream,
  takeStep,
  type InputOf,
  type InvestigationCommand,
} from '@inquest/contracts';
import { accepted } from '@inquest/input';
import { forkOf, investigations } from '@inquest/rules/investigation';
import { Folds, Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { newId } from '../ids';
import { Steps } from './steps';

@Controller()
export class InvestigationsController {
  constructor(
    private readonly streams: Streams,
    private readonly folds: Folds,
    private readonly steps: Steps,
  ) {}

  @Answers(takeStep)
  take({ body, idempotency, warnings }: InputOf<typeof takeStep>) {
    return this.steps.take(body, idempotency, { warnings });
  }

  @Answers(forkInvestigation)
  async fork({
    id: source_id,
    at_step,
    idempotency,
  }: InputOf<typeof forkInvestigation>) {
    const { state: source } = await this.folds.load(investigations, source_id);
    const id = newId(INVESTIGATION_PREFIX, idempotency?.key);
    await this.streams.execute(
      investigations,
      id,
      accepted(forkOf(source, at_step)),
      idempotency,
    );
    return { id };
  }

  @Receives(investigationStream)
  receive(message: Envelope<InvestigationCommand>) {
    return this.streams.receive(investigations, message);
  }
}
