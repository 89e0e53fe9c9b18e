import { Module } from '@nestjs/common';
import { AdminController } from './admin.controller';
import { DeletionsController } from './deletions.controller';
import { TransferController } from './transfer.controller';

@Module({
  controllers: [AdminController, TransferController, DeletionsController],
})
export class AdminModule {}
