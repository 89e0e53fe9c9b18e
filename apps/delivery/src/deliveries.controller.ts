import { Answers, Receives, type Envelope } from '@inquest/bus';
import {
  commandCall,
  deliveryStream,
  type CommandInput,
  type DeliveryCommand,
} from '@inquest/contracts';
import { deliveries } from '@inquest/core';
import { Streams } from '@inquest/service';
import { Controller } from '@nestjs/common';

@Controller()
export class DeliveriesController {
  constructor(private readonly streams: Streams) {}

  @Answers(commandCall(deliveryStream))
  async command({ id, command, idempotency }: CommandInput<DeliveryCommand>) {
    const { version } = await this.streams.execute(
      deliveries,
      id,
      command,
      idempotency,
    );
    return { version };
  }

  @Receives(deliveryStream)
  receive(message: Envelope<DeliveryCommand>) {
    return this.streams.receive(deliveries, message);
  }
}
