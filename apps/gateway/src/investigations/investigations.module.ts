import { Module } from '@nestjs/common';
import { RunsModule } from '../runs/runs.module';
import { ChallengesController } from './challenges.controller';
import { InvestigationReader } from './investigation-reader';
import { InvestigationSummaries } from './investigation-summaries';
import { InvestigationsController } from './investigations.controller';
import { StepsController } from './steps.controller';

@Module({
  imports: [RunsModule],
  controllers: [
    ChallengesController,
    StepsController,
    InvestigationsController,
  ],
  providers: [InvestigationReader, InvestigationSummaries],
  exports: [InvestigationReader, InvestigationSummaries],
})
export class InvestigationsModule {}
