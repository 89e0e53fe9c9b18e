import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  budgetStream,
  reserveTokens,
  type Admission,
  type BudgetCommand,
  type InputOf,
} from '@inquest/contracts';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { chargedBudgets } from './charged-budgets';
import { Reservations } from './reservations';

@Controller()
export class BudgetsController {
  constructor(
    private readonly streams: Streams,
    private readonly reservations: Reservations,
  ) {}

  @Answers(reserveTokens)
  reserve(ask: InputOf<typeof reserveTokens>): Promise<Admission> {
    return this.reservations.reserve(ask);
  }

  @Receives(budgetStream)
  receive(message: Envelope<BudgetCommand>) {
    return this.streams.receive(chargedBudgets, message);
  }
}
