import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  budgetStream,
  reserveTokens,
  type Admission,
  type BudgetCommand,
  type BudgetEvent,
  type InputOf,
} from '@inquest/contracts';
import { chargesFor } from '@inquest/event-store';
import { admissionOf, budgets, type Budget } from '@inquest/rules/budget';
import { Streams, type Owned } from '@inquest/service';
import { Controller } from '@nestjs/common';

const charged: Owned<Budget, BudgetCommand, BudgetEvent> = {
  ...budgets,
  project: (_, events) => chargesFor(events),
};

@Controller()
export class BudgetsController {
  constructor(private readonly streams: Streams) {}

  @Answers(reserveTokens)
  async reserve({
    budget_id,
    ...ask
  }: InputOf<typeof reserveTokens>): Promise<Admission> {
    const { state } = await this.streams.execute(budgets, budget_id, {
      type: 'ReserveTokens',
      ...ask,
    });
    return admissionOf(state, ask.request_id);
  }

  @Receives(budgetStream)
  receive(message: Envelope<BudgetCommand>) {
    return this.streams.receive(charged, message);
  }
}
