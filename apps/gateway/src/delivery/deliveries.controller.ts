import { Bus } from '@inquest/bus';
import {
  commandCall,
  deliveryStream,
  DeliveryView,
  pageOf,
  reportIdOf,
  type Idempotency,
  type Page,
} from '@inquest/contracts';
import { deliveries, deliveryView } from '@inquest/rules/delivery';
import { Folds } from '@inquest/service';
import { Controller } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Acts, Reads } from '../http/openapi';
import { Id, IdempotencyKey } from '../http/parameters';
import { RunReader } from '../runs/run-reader';

@ApiTags('Reports')
@Controller('v1/runs/:id/deliveries')
export class DeliveriesController {
  constructor(
    private readonly bus: Bus,
    private readonly folds: Folds,
    private readonly reader: RunReader,
  ) {}

  @Reads('', {
    summary: "Each of a run's destinations, and how far it has got",
    returns: pageOf(DeliveryView),
  })
  async list(@Id() id: string): Promise<Page<DeliveryView>> {
    await this.reader.load(id);
    const { state } = await this.folds.load(deliveries, reportIdOf(id));
    return { items: state.recipients.map(deliveryView), next_cursor: null };
  }

  @Acts('retry', {
    summary: 'Send again, now, whatever has failed to arrive',
    returns: pageOf(DeliveryView),
  })
  async retry(
    @Id() id: string,
    @IdempotencyKey() idempotency?: Idempotency,
  ): Promise<Page<DeliveryView>> {
    await this.reader.load(id);
    await this.bus.call(commandCall(deliveryStream), {
      id: reportIdOf(id),
      command: { type: 'RetryDelivery' },
      idempotency,
    });
    return this.list(id);
  }
}
