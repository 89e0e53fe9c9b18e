import { Module } from '@nestjs/common';
import { RunsModule } from '../runs/runs.module';
import { ChallengesController } from './challenges.controller';
import { InvestigationReader } from './investigation-reader';
import { InvestigationSummaries } from './investigation-summaries';
import { InvestigationsController } from './investigations.controller';
import { RecentController } from './recent.controller';
import { StepsController } from './steps.controller';

@Module({
  imports: [RunsModule],
  controllers: [
    ChallengesController,
    StepsController,
    InvestigationsController,
    RecentController,
  ],
  providers: [InvestigationReader, InvestigationSummaries],
  exports: [InvestigationReader],
})
export class InvestigationsModule {}
