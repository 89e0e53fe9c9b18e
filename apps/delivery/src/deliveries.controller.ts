import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  checkDestinations,
  commandCall,
  deliveryStream,
  Refused,
  type CommandInput,
  type DeliveryCommand,
  type InputOf,
} from '@inquest/contracts';
import { deliveries } from '@inquest/rules/delivery';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { PostDispatcher } from './post-dispatcher';
import { Senders } from './senders';

@Controller()
export class DeliveriesController {
  constructor(
    private readonly streams: Streams,
    private readonly dispatcher: PostDispatcher,
    private readonly senders: Senders,
  ) {}

  @Answers(checkDestinations)
  check({ destinations }: InputOf<typeof checkDestinations>) {
    for (const [index, destination] of destinations.entries()) {
      const message = this.senders.of(destination).objection(destination);
      const field = `deliver_to[${index}]`;
      if (message)
        throw new Refused({ code: 'destination_not_allowed', field, message });
    }
    return {};
  }

  @Answers(commandCall(deliveryStream))
  command(input: CommandInput<DeliveryCommand>) {
    return this.streams.answer(deliveries, input);
  }

  @Receives(deliveryStream)
  receive(message: Envelope<DeliveryCommand>) {
    return this.dispatcher.receive(message);
  }
}
