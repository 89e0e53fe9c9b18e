import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  budgetStream,
  reserveTokens,
  type Admission,
  type BudgetCommand,
  type InputOf,
} from '@inquest/contracts';
import { admissionOf, budgets } from '@inquest/core';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';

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
    return this.streams.receive(budgets, message);
  }
}
