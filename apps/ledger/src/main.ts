import { startService, type Variables } from '@inquest/service';
import { BudgetsController } from './budgets.controller';
import { Reservations } from './reservations';

export const start = (variables: Variables) =>
  startService(
    {
      name: 'ledger',
      controllers: [BudgetsController],
      providers: [Reservations],
    },
    variables,
  );
