import {
  deliveryStream,
  type DeliveryCommand,
  type DeliveryEvent,
  type DeliveryStatus,
} from '@inquest/contracts';
import { emit, unchanged, type Decider, type Decision } from '../decider';

export interface Delivery {
  offered: boolean;
  status: DeliveryStatus;
}

function decide(
  delivery: Delivery,
  command: DeliveryCommand,
): Decision<DeliveryEvent> {
  switch (command.type) {
    case 'DeliverReport':
      return delivery.offered ? unchanged : emit({ type: 'ReportOffered' });
    case 'AcknowledgeReport':
      // A reader that watches the run can be quicker than the planner's message.
      return delivery.status === 'acknowledged'
        ? unchanged
        : emit({ type: 'ReportAcknowledged' });
  }
}

function evolve(delivery: Delivery, event: DeliveryEvent): Delivery {
  switch (event.type) {
    case 'ReportOffered':
      return { ...delivery, offered: true };
    case 'ReportAcknowledged':
      return { ...delivery, status: 'acknowledged' };
  }
}

export const deliveries: Decider<Delivery, DeliveryCommand, DeliveryEvent> = {
  stream: deliveryStream,
  initial: () => ({ offered: false, status: 'pending' }),
  decide,
  evolve,
};
