import { Module } from '@nestjs/common';
import { InvestigationsController } from './investigations.controller';
import { InvestigationSettings } from './settings';
import { StepModels } from './step-models';
import { Steps } from './steps';

@Module({
  controllers: [InvestigationsController],
  providers: [InvestigationSettings, StepModels, Steps],
  exports: [Steps],
})
export class InvestigationsModule {}
