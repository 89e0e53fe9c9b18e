import { Database, dropSpentRecords } from '@inquest/event-store';
import { ServiceContext } from '@inquest/service';
import { Module, OnApplicationBootstrap } from '@nestjs/common';
import { AdminController } from './admin.controller';
import { DeletionsController } from './deletions.controller';
import { TransferController } from './transfer.controller';

const DROP_EVERY_MS = 60 * 60_000;

@Module({
  controllers: [AdminController, TransferController, DeletionsController],
})
export class AdminModule implements OnApplicationBootstrap {
  constructor(
    private readonly context: ServiceContext,
    private readonly database: Database,
  ) {}

  onApplicationBootstrap(): void {
    void this.context.repeat('Dropping spent records', DROP_EVERY_MS, () =>
      dropSpentRecords(this.database),
    );
  }
}
