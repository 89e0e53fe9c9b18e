import { Module } from '@nestjs/common';
import { InvestigationsModule } from '../investigations/investigations.module';
import { Messenger } from './messenger';
import { SessionsController } from './sessions.controller';

@Module({
  imports: [InvestigationsModule],
  controllers: [SessionsController],
  providers: [Messenger],
  exports: [Messenger],
})
export class SessionsModule {}
