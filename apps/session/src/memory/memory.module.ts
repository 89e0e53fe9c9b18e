import { Module } from '@nestjs/common';
import { MemoriesController } from './memories.controller';
import { Recall } from './recall';

@Module({
  controllers: [MemoriesController],
  providers: [Recall],
  exports: [Recall],
})
export class MemoryModule {}
