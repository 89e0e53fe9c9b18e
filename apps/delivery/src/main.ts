import { startService, type Variables } from '@inquest/service';
import { DeliveriesController } from './deliveries.controller';

export const start = (variables: Variables) =>
  startService(
    { name: 'delivery', controllers: [DeliveriesController] },
    variables,
  );
