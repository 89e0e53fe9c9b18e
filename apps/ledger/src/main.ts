import { startService, type Variables } from '@inquest/service';
import { BudgetsController } from './budgets.controller';

export const start = (variables: Variables) =>
  startService({ name: 'ledger', controllers: [BudgetsController] }, variables);
