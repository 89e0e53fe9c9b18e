import { startService, type Variables } from '@inquest/service';
import { DeliveriesController } from './deliveries.controller';
import { DeliveryTelemetry } from './delivery-telemetry';
import { PostDispatcher } from './post-dispatcher';
import { Senders } from './senders';
import { WebhookSender } from './webhook/webhook-sender';

export const start = (variables: Variables) =>
  startService(
    {
      name: 'delivery',
      controllers: [DeliveriesController],
      providers: [PostDispatcher, DeliveryTelemetry, Senders, WebhookSender],
    },
    variables,
  );
