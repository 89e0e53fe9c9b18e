import { Module } from '@nestjs/common';
import { MemoryModule } from '../memory/memory.module';
import { Continuations } from './continuations';
import { ModelResolver } from './model-resolver';
import { RunAnswers } from './run-answers';
import { RunEvidence } from './run-evidence';
import { RunLiveSources } from './run-live-sources';
import { RunRequests } from './run-requests';
import { RunRequestsController } from './run-requests.controller';

@Module({
  imports: [MemoryModule],
  controllers: [RunRequestsController],
  providers: [
    RunAnswers,
    RunRequests,
    RunEvidence,
    RunLiveSources,
    ModelResolver,
    Continuations,
  ],
  exports: [RunAnswers, RunRequests, ModelResolver],
})
export class RunsModule {}
