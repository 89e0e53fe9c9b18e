import { Module } from '@nestjs/common';
import { Continuations } from './continuations';
import { MemoryModule } from '../memory/memory.module';
import { ModelResolver } from './model-resolver';
import { RunAnswers } from './run-answers';
import { RunRequests } from './run-requests';
import { RunRequestsController } from './run-requests.controller';

@Module({
  imports: [MemoryModule],
  controllers: [RunRequestsController],
  providers: [RunAnswers, RunRequests, ModelResolver, Continuations],
  exports: [RunAnswers, RunRequests, ModelResolver],
})
export class RunsModule {}
