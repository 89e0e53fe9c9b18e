import { startService, type Variables } from '@inquest/service';
import { Courier } from './courier';
import { DeliveriesController } from './deliveries.controller';
import { DeliveryTelemetry } from './delivery-telemetry';
import { Senders } from './senders';
import { WebhookSender } from './webhook/webhook-sender';

export const start = (variables: Variables) =>
  startService(
    {
      name: 'delivery',
      controllers: [DeliveriesController],
      providers: [Courier, DeliveryTelemetry, Senders, WebhookSender],
    },
    variables,
  );
