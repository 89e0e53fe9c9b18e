import { Module } from '@nestjs/common';
import { Continuations } from './continuations';
import { ModelResolver } from './model-resolver';
import { RunAnswers } from './run-answers';
import { RunRequests } from './run-requests';
import { RunRequestsController } from './run-requests.controller';

@Module({
  controllers: [RunRequestsController],
  providers: [RunAnswers, RunRequests, ModelResolver, Continuations],
  exports: [RunAnswers, RunRequests, ModelResolver],
})
export class RunsModule {}
