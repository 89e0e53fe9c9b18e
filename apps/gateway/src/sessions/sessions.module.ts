import { Module } from '@nestjs/common';
import { Messenger } from './messenger';
import { SessionsController } from './sessions.controller';

@Module({
  controllers: [SessionsController],
  providers: [Messenger],
  exports: [Messenger],
})
export class SessionsModule {}
