import { Module } from '@nestjs/common';
import { MemoryModule } from '../memory/memory.module';
import { Continuations } from './continuations';
import { KeptProblems } from './kept-problems';
import { ModelResolver } from './model-resolver';
import { PauseAnswers } from './pause-answers';
import { RestartsController } from './restarts.controller';
import { RunEvidence } from './run-evidence';
import { RunLiveSources } from './run-live-sources';
import { RunRequests } from './run-requests';
import { RunRequestsController } from './run-requests.controller';

@Module({
  imports: [MemoryModule],
  controllers: [RunRequestsController, RestartsController],
  providers: [
    PauseAnswers,
    RunRequests,
    RunEvidence,
    RunLiveSources,
    ModelResolver,
    Continuations,
    KeptProblems,
  ],
  exports: [PauseAnswers, RunRequests, ModelResolver, KeptProblems],
})
export class RunsModule {}
