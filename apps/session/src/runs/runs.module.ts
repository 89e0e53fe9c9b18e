import { Module } from '@nestjs/common';
import { Continuations } from './continuations';
import { ModelResolver } from './model-resolver';
import { RunRequests } from './run-requests';
import { RunRequestsController } from './run-requests.controller';

@Module({
  controllers: [RunRequestsController],
  providers: [RunRequests, ModelResolver, Continuations],
  exports: [RunRequests, ModelResolver],
})
export class RunsModule {}
