import { Module } from '@nestjs/common';
import { RunsModule } from '../runs/runs.module';
import { ChallengesController } from './challenges.controller';
import { InvestigationsController } from './investigations.controller';
import { InvestigationSettings } from './settings';
import { StepModels } from './step-models';
import { Steps } from './steps';

@Module({
  imports: [RunsModule],
  controllers: [InvestigationsController, ChallengesController],
  providers: [InvestigationSettings, StepModels, Steps],
  exports: [Steps],
})
export class InvestigationsModule {}
