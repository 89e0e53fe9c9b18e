import { Module } from '@nestjs/common';
import { MemoryModule } from '../memory/memory.module';
import { Continuations } from './continuations';
import { ModelResolver } from './model-resolver';
import { RunAnswers } from './run-answers';
import { RunEvidence } from './run-evidence';
import { RunRequests } from './run-requests';
import { RunRequestsController } from './run-requests.controller';

@Module({
  imports: [MemoryModule],
  controllers: [RunRequestsController],
  providers: [
    RunAnswers,
    RunRequests,
    RunEvidence,
    ModelResolver,
    Continuations,
  ],
  exports: [RunAnswers, RunRequests, ModelResolver],
})
export class RunsModule {}
