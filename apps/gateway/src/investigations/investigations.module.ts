import { Module } from '@nestjs/common';
import { InvestigationReader } from './investigation-reader';
import { InvestigationsController } from './investigations.controller';
import { RecentController } from './recent.controller';
import { StepsController } from './steps.controller';

@Module({
  controllers: [StepsController, InvestigationsController, RecentController],
  providers: [InvestigationReader],
  exports: [InvestigationReader],
})
export class InvestigationsModule {}
