import type { BudgetCommand, BudgetEvent } from '@inquest/contracts';
import { chargesFor } from '@inquest/event-store';
import { budgets, type Budget } from '@inquest/rules/budget';
import type { Owned } from '@inquest/service';

/** A budget's append also keeps what its payer has been charged, for daily allowances. */
export const chargedBudgets: Owned<Budget, BudgetCommand, BudgetEvent> = {
  ...budgets,
  project: (_, events) => chargesFor(events),
};
